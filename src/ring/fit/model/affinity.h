// The weights as the model reads them: non-negative, with a mean that is a product of a factor for
// each row and a function of the lag. Counts stay counts; other weights become normal scores.
#pragma once

#include "graph/weights.h"

typedef struct Affinity {
    Weights weights;
    Weights plain;    // on the scale that a path adds up: as observed, unless their tail is heavy
    bool counts;      // the noise is at least that of counting; otherwise these are normal scores
    bool has_missing; // some are NaN
    double mean;      // of the observed pairs
    double *total;    // of each row
    float *coverage;  // each row's mean over the mean of all
    size_t holes;     // empty pairs that were taken as neighbours
    size_t clipped;   // wild pairs
} Affinity;

// There are at least two vertices.
bool affinity_make(Affinity *affinity, Pool *pool, const Weights *observed, Error *error);

// For sparse counts that need no mending.
bool affinity_of_counts(Affinity *affinity, Pool *pool, const Weights *counts, Error *error);

// Takes the weights as they are, with nothing copied.
bool affinity_adopt(Affinity *affinity, Pool *pool, const Weights *weights, bool counts);

// After a change to the weights.
void affinity_measure(Affinity *affinity);

// What the variance of a cell over its mean would be if there were no order.
double affinity_dispersion(const Affinity *affinity);
