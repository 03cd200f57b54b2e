// What orders drawn from the posterior have in common, and the one order that best stands for them.
#pragma once

#include "ring/fit/model/arrangement.h"

typedef struct Posterior {
    size_t samples;
    Vertex *home;   // each vertex's place when the sampling began
    int32_t *place; // where it is now, with no jump at a ring's seam: the sampler's `drift`
    double *sum;    // of those
    uint16_t *near; // for each place at the start, how often each of the next BLOCK was near it
} Posterior;

bool posterior_make(Posterior *posterior, Pool *pool, const Arrangement *arrangement);
void posterior_add(Posterior *posterior, const Arrangement *arrangement);

// Sorts the vertices by their mean places. A vertex that is torn between two places fits neither
// there, so it then moves if that clearly adds to the near pairs expected to be right.
bool posterior_decode(Posterior *posterior, Arrangement *arrangement, Rng *rng);
