// An ordered matrix summed over bins of lags, and within each bin over blocks of places.
#pragma once

#include "ring/fit/model/arrangement.h"

// The exposure of a pair is the product of its biases, or 0 if it is missing.
typedef struct LagTotal {
    double weight, exposure;
} LagTotal;

typedef struct LagBin {
    size_t first, end; // lags
    size_t octave;     // floor(log2(first))
    LagTotal total;
    size_t block_shift, block_count; // a block has 2^block_shift places: about half the lag
    LagTotal *blocks;                // by the pair's earlier place
} LagBin;

typedef struct LagTable {
    size_t count;
    LagBin bins[MOST_BINS];
    LagTotal far; // the lags past the last bin
} LagTable;

bool lag_table_make(LagTable *table, Pool *pool, const Arrangement *arrangement);
