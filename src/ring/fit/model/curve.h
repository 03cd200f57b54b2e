// A falling curve through noisy points: isotonic regression, and segmented regression.
#pragma once

#include <stddef.h>

// Pools adjacent violators, in place. Each point gets the mean of its pool, and in `pooled`, which
// may be NULL, the pool's weight. There are at most MOST_BINS + 1 points.
void curve_make_falling(double *values, const double *weights, size_t count, double *pooled);

// Replaces the values by the best fit of pieces, each level, or straight against x or against
// ln x. The weights are inverse variances, and each parameter has its price.
void curve_smooth(const double *x, double *values, const double *weights, size_t count);
