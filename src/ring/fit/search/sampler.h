// Heat-bath reinsertion of single vertices, a block of places at a time.
#pragma once

#include "ring/fit/model/arrangement.h"

typedef struct SweepPlan {
    float temperature; // 1 draws from the posterior, and 0 takes each vertex's best place
    size_t sweeps;     // of each block
    int32_t *drift;    // adds how far each vertex moves, with no jump at a ring's seam; or NULL
    float least_gain;  // at temperature 0, a vertex stays unless it would gain more
} SweepPlan;

// One pass over the order. Returns how many moves it made.
size_t sample_places(Arrangement *arrangement, SweepPlan plan, Rng *rng);
