#include "graph/top_k.h"

#include <stdlib.h>

#include "base/vector.h"

enum { LANES = 64 };

TopK top_k_make(Pool *pool, size_t capacity)
{
    return (TopK){POOL_ARRAY(pool, capacity, RankedPair), 0, capacity};
}

static void replace_weakest(TopK *top_k, RankedPair ranked)
{
    RankedPair *at = top_k->at;
    size_t hole = 0;
    for (size_t child = 1; child < top_k->count; child = 2 * hole + 1) {
        child += child + 1 < top_k->count && ranked_pair_beats(&at[child], &at[child + 1]);
        if (!ranked_pair_beats(&ranked, &at[child])) {
            break;
        }
        at[hole] = at[child];
        hole = child;
    }
    at[hole] = ranked;
}

void top_k_offer(TopK *top_k, RankedPair ranked)
{
    RankedPair *at = top_k->at;
    if (top_k->count < top_k->capacity) {
        size_t hole = top_k->count++;
        for (; hole > 0 && ranked_pair_beats(&at[(hole - 1) / 2], &ranked); hole = (hole - 1) / 2) {
            at[hole] = at[(hole - 1) / 2];
        }
        at[hole] = ranked;
    } else if (ranked_pair_beats(&ranked, &at[0])) {
        replace_weakest(top_k, ranked);
    }
}

// The greatest values of k lanes are k different entries.
VECTORISED static float kth_lane_maximum(const float *values, size_t count, size_t k, float sign)
{
    float most[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        most[lane] = -INFINITY;
    }
    for (size_t i = 0; i + LANES <= count; i += LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            const float value = sign * values[i + lane];
            most[lane] = value > most[lane] ? value : most[lane];
        }
    }
    uint32_t reaching[LANES] = {0};
    for (size_t other = 0; other < LANES; other++) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            reaching[lane] += most[other] >= most[lane];
        }
    }
    float bound = -INFINITY;
    for (size_t lane = 0; lane < LANES; lane++) {
        const float candidate = reaching[lane] >= k ? most[lane] : -INFINITY;
        bound = candidate > bound ? candidate : bound;
    }
    return bound;
}

float top_k_bound(const float *values, size_t count, size_t k, float sign)
{
    return count < LANES ? -INFINITY : kth_lane_maximum(values, count, k, sign);
}

static int best_first(const void *a, const void *b)
{
    return (int)ranked_pair_beats(b, a) - (int)ranked_pair_beats(a, b);
}

void ranked_pairs_sort(RankedPair *pairs, size_t count)
{
    qsort(pairs, count, sizeof *pairs, best_first);
}

void top_k_sort(TopK *top_k)
{
    ranked_pairs_sort(top_k->at, top_k->count);
}
