// Rings and lines whose edges tests set by hand, and runs of Algorithm 1 on them.
#pragma once

#include "ring/model.h"
#include "step/timeline.h"

typedef struct Planted {
    Pool pool;
    Problem problem;
    Weights weights;
    Names names;
    Answer truth;
    Timeline *timeline; // of the latest run
} Planted;

Planted *planted_draw(size_t n, size_t k, Shape shape, Likelihood likelihood, uint64_t seed);

// Just the planted edges. The run starts at the true place k, and the truth is laid out in the
// direction that it takes, so the vertex at each true place should be placed there.
Planted *planted_clean(size_t n, size_t k, Shape shape);

// Adds or removes the edge between two true places.
void planted_toggle(Planted *planted, size_t p, size_t q);

// Runs Algorithm 1, watched, up to `step`. It closes any earlier run.
const Stage *planted_run(Planted *planted, uint64_t step, Interventions interventions);
const Stage *planted_solve(Planted *planted);

bool planted_is_exact(const Planted *planted, const Answer *answer);
void planted_free(Planted *planted);
