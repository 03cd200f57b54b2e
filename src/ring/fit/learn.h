// The order and the model together: rivals from several starts are improved in turn, and the one
// that best predicts the matrix is kept.
#pragma once

#include "base/progress.h"
#include "ring/fit/contender.h"
#include "ring/fit/hints.h"

typedef struct Learner {
    Affinity *affinity; // its scores may be replaced
    const FitHints *hints;
    const Answer *flat_order; // what the search for a flat band found, or NULL
    bool coarse;              // the order is only a start for a finer one
    Progress *progress;
    Error *error;

    Contender best; // the caller frees its pool
    Scoring walk;   // the score that found it, if that was a walk's on the weights; else no weights
} Learner;

bool learn_order(Learner *learner);
