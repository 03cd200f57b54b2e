// The best few of many pairs.
#pragma once

#include "base/pool.h"
#include "graph/vertex.h"

typedef struct RankedPair {
    double score;
    uint64_t tie; // the greater wins between equal scores
    Pair pair;
} RankedPair;

// A heap with the weakest entrant at the top. Setting `count` to 0 empties it.
typedef struct TopK {
    RankedPair *at;
    size_t count, capacity;
} TopK;

// The capacity is at least 1.
TopK top_k_make(Pool *pool, size_t capacity);

void top_k_offer(TopK *top_k, RankedPair ranked);

// Best first. Empty the podium before the next offer.
void top_k_sort(TopK *top_k);
void ranked_pairs_sort(RankedPair *entrants, size_t count);
