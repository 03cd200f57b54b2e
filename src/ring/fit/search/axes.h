// The first two axes of correspondence analysis, by Lanczos's method. For normal scores they are
// those of classical scaling. A line lies along the first, and a ring round the two.
#pragma once

#include "ring/fit/model/affinity.h"

// The weights are dense. Writes n coordinates on each axis, one axis after the other. False if
// memory ran out.
bool axes_find(const Affinity *affinity, Rng *rng, float *axes);
