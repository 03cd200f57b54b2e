// What is known of a matrix before its model is fitted.
#pragma once

#include "graph/score.h"
#include "step/learning.h"

// Is shown the best order so far, from time to time, on the thread that fits.
typedef struct FitWatcher {
    void (*see)(void *context, const Learning *learning);
    void *context;
} FitWatcher;

typedef struct FitHints {
    size_t k;                     // or 0
    const Shape *shape;           // or NULL
    const Family *family;         // or NULL
    const Likelihood *likelihood; // or NULL
    bool llr;                     // the weights are log-likelihood ratios already

    // Each may be NULL.
    const Answer *along; // fit along exactly this order, with no search
    const Answer *order; // another tool's answer, which saves the search if it shows a flat band
    const Answer *start; // a rival to the search's own starts

    const FitWatcher *watcher;

    uint64_t seed;
    double effort; // 0 stands for 1
} FitHints;
