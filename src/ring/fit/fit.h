// A score for a file whose P, Q, k or shape are unknown.
#pragma once

#include "base/progress.h"
#include "graph/score.h"

// What the user stated. The rest is estimated.
typedef struct FitHints {
    size_t k;                     // or 0
    const Shape *shape;           // or NULL
    const Family *family;         // or NULL
    const Likelihood *likelihood; // or NULL
    const Answer *order;          // another tool's order to fit along, or NULL to search for one
    uint64_t seed;
} FitHints;

typedef struct Fit {
    Scoring scoring;   // its weights are the observed ones, or a balanced copy
    bool balanced;     // the rows were rescaled to equal coverage
    size_t holes;      // empty pairs that were taken as neighbours
    bool no_band;      // nothing was found beyond what noise would give
    char summary[512]; // what was estimated, in one line
    size_t warning_count;
    char warnings[4][512];
} Fit;

bool fit_ring(const Weights *observed, const FitHints *hints, Pool *pool, Fit *fit,
              Progress *progress, Error *error);
