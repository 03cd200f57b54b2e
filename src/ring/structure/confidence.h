// How sure each vertex's place is, under a fitted model that allows for outliers.
#pragma once

#include "ring/fit/fit.h"

// Lowers each vertex's confidence to at most the posterior chance of its place, given the order of
// the others, against the places around it and against its belonging nowhere. A stray gets 0.
void confidence_limit(float *confidence, const Fit *fit, const Answer *order);
