// How sure each vertex's place is, under a fitted model that allows for outliers.
#pragma once

#include "ring/fit/fit.h"

// `confidence` comes as each vertex's chance against far places, and leaves as the chance of its
// place, given the order of the others, against the places around it and against its belonging
// nowhere too. A stray gets 0.
void confidence_find(float *confidence, const Fit *fit, const Weights *observed,
                     const Answer *order);
