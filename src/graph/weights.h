// A symmetric matrix of weights, dense or sparse. NaN marks an unobserved pair.
// The diagonal is always zero.
#pragma once

#include <stdbool.h>

#include "base/pool.h"
#include "base/random.h"
#include "graph/vertex.h"

typedef struct Weights {
    size_t n;
    float *dense; // n * n, or NULL when sparse

    // Sparse rows, each sorted by column. Every pair stands in both of its rows.
    size_t *row_start; // n + 1
    Vertex *columns;
    float *values;

    // A pair in no sparse row weighs 0, unless its hash falls below `hidden_below`: then it is
    // unobserved. A drawn instance thus stays sparse with any share of its pairs missing.
    uint64_t hidden_key, hidden_below;
} Weights;

// The stored entries of a row. `columns` is NULL when dense: use row_column().
typedef struct Row {
    size_t count;
    const Vertex *columns;
    const float *values;
} Row;

// All zeros. Refuses a size past the limit or the memory.
bool weights_make_dense(Weights *weights, Pool *pool, size_t n, Error *error);

// Sparse. Edges may come in any order and direction. Repeats are summed; loops and zeros dropped.
bool weights_from_edges(Weights *weights, Pool *pool, size_t n, const Edge *edges, size_t count,
                        Error *error);

// Vertex i of `selection` is vertex chosen[i] of `weights`. This permutes, drops and copies.
bool weights_select(const Weights *weights, const Vertex *chosen, size_t count, Pool *pool,
                    Weights *selection, Error *error);

bool weights_clone(Weights *copy, Pool *pool, const Weights *weights, Error *error);

// Changes some pairs; of repeats, the last holds. Sparse rows are rebuilt in `pool`, which must own
// them.
bool weights_set_all(Weights *weights, Pool *pool, const Edge *edges, size_t count, Error *error);

static inline bool weights_set(Weights *weights, Pool *pool, Edge edge, Error *error)
{
    return weights_set_all(weights, pool, &edge, 1, error);
}

// Frees the matrix early, from the pool that owns it.
void weights_release(Weights *weights, Pool *pool);

// Copies the upper triangle of a dense matrix into the lower one.
void weights_mirror(Weights *weights);

float weights_sparse_at(const Weights *weights, Vertex u, Vertex v);

static inline float weights_at(const Weights *weights, Vertex u, Vertex v)
{
    return weights->dense ? weights->dense[(size_t)u * weights->n + v]
                          : weights_sparse_at(weights, u, v);
}

static inline uint64_t pair_hash(uint64_t key, Vertex u, Vertex v)
{
    const uint64_t pair = u < v ? (uint64_t)u << 32 | v : (uint64_t)v << 32 | u;
    return rng_mix(key + pair * 0x9e3779b97f4a7c15U);
}

static inline bool weights_hides(const Weights *weights, Vertex u, Vertex v)
{
    return weights->hidden_below != 0 && u != v &&
           pair_hash(weights->hidden_key, u, v) < weights->hidden_below;
}

// Of the pairs that sparse rows leave out, the share that is unobserved.
static inline double weights_hidden_share(const Weights *weights)
{
    return (double)weights->hidden_below * 0x1p-64;
}

static inline Row weights_row(const Weights *weights, Vertex u)
{
    if (weights->dense) {
        return (Row){weights->n, NULL, weights->dense + (size_t)u * weights->n};
    }
    const size_t start = weights->row_start[u];
    return (Row){weights->row_start[u + 1] - start, weights->columns + start,
                 weights->values + start};
}

static inline float *weights_row_values(const Weights *weights, Vertex u)
{
    return (float *)weights_row(weights, u).values;
}

static inline Vertex row_column(Row row, size_t i)
{
    return row.columns ? row.columns[i] : (Vertex)i;
}

// How many entries the rows hold: each stored pair counts twice.
static inline size_t weights_entries(const Weights *weights)
{
    return weights->dense ? weights->n * weights->n : weights->row_start[weights->n];
}

// How many observed pairs a sparse row leaves out, with the hidden ones at their expected number.
static inline double weights_implied_zeros(const Weights *weights, Row row)
{
    const double shown = 1 - weights_hidden_share(weights);
    return weights->dense ? 0 : shown * (double)(weights->n - 1 - row.count);
}
