// Top-k selection: the best few of many pairs, by a binary heap.
#pragma once

#include <math.h>

#include "base/pool.h"
#include "graph/vertex.h"

typedef struct RankedPair {
    double score;
    uint64_t tie; // the greater wins between equal scores
    Pair pair;
} RankedPair;

static inline bool ranked_pair_beats(const RankedPair *a, const RankedPair *b)
{
    return a->score == b->score ? a->tie > b->tie : a->score > b->score;
}

// A heap with the weakest pair at the top. Setting `count` to 0 empties it.
typedef struct TopK {
    RankedPair *at;
    size_t count, capacity;
} TopK;

// The capacity is at least 1.
TopK top_k_make(Pool *pool, size_t capacity);

// A pair that scores less need not be offered.
static inline double top_k_floor(const TopK *top_k)
{
    return top_k->count == top_k->capacity ? top_k->at[0].score : -INFINITY;
}

void top_k_offer(TopK *top_k, RankedPair ranked);

// A quick lower bound on the kth greatest of `sign` times the values, NaN aside, or -INFINITY.
// In a long row few others reach it, so most need not be offered.
float top_k_bound(const float *values, size_t count, size_t k, float sign);

// Best first. Empty it before the next offer.
void top_k_sort(TopK *top_k);
void ranked_pairs_sort(RankedPair *pairs, size_t count);
