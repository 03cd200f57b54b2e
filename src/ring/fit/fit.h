// The model and the order of a matrix whose laws, k or shape are unknown.
#pragma once

#include "base/progress.h"
#include "ring/fit/hints.h"
#include "step/learning.h"

typedef struct Arrangement Arrangement;

typedef struct Fit {
    Scoring scoring; // its weights are the observed ones, or a normalised copy
    Answer order;    // linked; n is 0 if the whole model was stated
    bool law;        // a flat band in independent noise: the score is its log-likelihood ratio
    bool searched;   // a law's order is the fit's own, not one that it was given
    size_t reach;    // the lag past which fit_pair_llr() is 0
    const Arrangement *model; // or NULL for a law
    Learning learning;        // no steps for a law, whose order is for `grow` to find
    Plot profile;             // mean weight against lag, and the fitted curve

    bool balanced;     // the scoring's rows were rescaled to equal coverage
    size_t holes;      // empty pairs that were taken as neighbours
    char summary[512]; // what was estimated, in one line
    size_t warning_count;
    char warnings[4][512];
} Fit;

// Heavy weights mean close. It keeps no state, so threads may fit several matrices at once.
bool fit_ring(const Weights *observed, const FitHints *hints, Pool *pool, Fit *fit,
              Progress *progress, Error *error);

// In nats: the evidence that u and v are `lag` apart and not unrelated. It is 0 for a missing pair.
double fit_pair_llr(const Fit *fit, Vertex u, Vertex v, size_t lag);
