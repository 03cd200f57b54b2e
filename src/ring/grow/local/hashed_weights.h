// Sparse weights hashed into cache lines, so that reading one takes no search and no branch.
#pragma once

#include "graph/weights.h"

enum { BUCKET_ENTRIES = 8 };

// Unused entries are all zero. NO_VERTEX in the last column marks a bucket that overflowed.
typedef struct Bucket {
    Vertex columns[BUCKET_ENTRIES];
    uint32_t bits[BUCKET_ENTRIES]; // of the weight
} Bucket;

typedef struct HashedWeights {
    Bucket *at; // NULL if the weights are dense, or too many to copy
    size_t each_row;
} HashedWeights;

// False if memory ran out.
bool buckets_make(HashedWeights *buckets, Pool *pool, const Weights *weights);

static inline Bucket *buckets_find(const HashedWeights *buckets, Vertex u, Vertex v)
{
    const uint32_t hash = v * 0x9e3779b1U;
    return buckets->at + u * buckets->each_row + (hash * buckets->each_row >> 32);
}

// The same as weights_sparse_at().
float buckets_read(const HashedWeights *buckets, const Weights *weights, Vertex u, Vertex v);
