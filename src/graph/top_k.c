#include "graph/top_k.h"

#include <stdlib.h>

static bool beats(const RankedPair *a, const RankedPair *b)
{
    return a->score == b->score ? a->tie > b->tie : a->score > b->score;
}

TopK top_k_make(Pool *pool, size_t capacity)
{
    return (TopK){POOL_ARRAY(pool, capacity, RankedPair), 0, capacity};
}

static void replace_weakest(TopK *top_k, RankedPair ranked)
{
    RankedPair *at = top_k->at;
    size_t hole = 0;
    for (size_t child = 1; child < top_k->count; child = 2 * hole + 1) {
        child += child + 1 < top_k->count && beats(&at[child], &at[child + 1]);
        if (!beats(&ranked, &at[child])) {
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
        for (; hole > 0 && beats(&at[(hole - 1) / 2], &ranked); hole = (hole - 1) / 2) {
            at[hole] = at[(hole - 1) / 2];
        }
        at[hole] = ranked;
    } else if (beats(&ranked, &at[0])) {
        replace_weakest(top_k, ranked);
    }
}

static int best_first(const void *a, const void *b)
{
    return (int)beats(b, a) - (int)beats(a, b);
}

void ranked_pairs_sort(RankedPair *pairs, size_t count)
{
    qsort(pairs, count, sizeof *pairs, best_first);
}

void top_k_sort(TopK *top_k)
{
    ranked_pairs_sort(top_k->at, top_k->count);
}
