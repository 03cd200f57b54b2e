// Which of many supports, of joins or of vertices, are too low to be the tail of the others.
#pragma once

#include "base/pool.h"

// The median of some values, and their spread as a standard deviation. It reorders them.
typedef struct RobustMoments {
    double centre, spread;
} RobustMoments;

RobustMoments robust_moments(float *values, size_t count);

// The log-likelihood ratio against an item that falls short by so many standard deviations.
float outlier_doubt(double shortfall);

// The doubts are those of some of `population` items.
// Naming a set of outliers costs the logarithm of the number of such sets, so the more there are,
// the less each needs. Returns the least doubt of the best set, or infinity if no set pays its
// way. It reorders the doubts.
float outliers_least_doubt(float *doubts, size_t count, size_t population);
