#include "ring/grow/local/hashed_weights.h"

#include <math.h>
#include <string.h>

enum { MOST_ENTRIES = 40000000, USUAL_LOAD = BUCKET_ENTRIES / 2 };

static void add(Bucket *bucket, Vertex v, float weight)
{
    for (size_t i = 0; i < BUCKET_ENTRIES; i++) {
        if (bucket->bits[i] == 0) {
            bucket->columns[i] = v;
            memcpy(&bucket->bits[i], &weight, sizeof weight);
            return;
        }
    }
    bucket->columns[BUCKET_ENTRIES - 1] = NO_VERTEX;
}

bool buckets_make(HashedWeights *buckets, Pool *pool, const Weights *weights)
{
    const size_t entries = weights_entries(weights);
    *buckets = (HashedWeights){0};
    if (weights->dense || entries > MOST_ENTRIES || weights->n > MOST_ENTRIES / USUAL_LOAD) {
        return true;
    }
    buckets->each_row = 1 + (entries - entries / 8) / (USUAL_LOAD * weights->n);
    char *memory = pool_alloc(pool, weights->n * buckets->each_row + 1, sizeof(Bucket));
    if (!memory) {
        return false;
    }
    buckets->at = (Bucket *)(memory + sizeof(Bucket) - (uintptr_t)memory % sizeof(Bucket));
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = 0; i < row.count; i++) {
            add(buckets_find(buckets, u, row.columns[i]), row.columns[i], row.values[i]);
        }
    }
    return true;
}

float buckets_read(const HashedWeights *buckets, const Weights *weights, Vertex u, Vertex v)
{
    const Bucket *bucket = buckets->at ? buckets_find(buckets, u, v) : NULL;
    if (!bucket || bucket->columns[BUCKET_ENTRIES - 1] == NO_VERTEX) {
        return weights_sparse_at(weights, u, v);
    }
    uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
    for (size_t i = 0; i < BUCKET_ENTRIES; i++) {
        bits |= bucket->bits[i] & -(uint32_t)(bucket->columns[i] == v);
    }
    float weight = 0;
    memcpy(&weight, &bits, sizeof weight);
    return weights_hides(weights, u, v) && bits == 0 ? NAN : weight;
}
