// A graph, prepared for chains of single-site updates.
#pragma once

#include "ising/model/neighbours.h"

// A chain looks at this many sites at once, so arrays by site are padded to a whole window.
enum { WINDOW_SITES = 64 };

// The weights are whole numbers, so the sums that a chain keeps never drift.
typedef struct Couplings {
    const Weights *graph;
    int32_t *weights;       // beside graph->columns, or NULL when they are all 1
    int32_t *degrees;       // in those weights
    const int32_t *charges; // the degrees, or NULL when every charge is 1
    uint64_t *near;         // for each site, a bit for each neighbour in its own window
    float *earlier;         // how many of those come before it
    double unit;            // what a weight of 1 is worth, when the mean weight is worth 1
    double total_degree;    // in whole-number weights
    double top_degree;
} Couplings;

// False if memory ran out.
bool couplings_make(Couplings *couplings, Pool *pool, const Weights *graph, bool charge_by_degree);
