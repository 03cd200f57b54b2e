// The scoring as the search reads it: L in nats, and each vertex's heaviest neighbours.
#pragma once

#include "base/progress.h"
#include "graph/places.h"
#include "graph/score.h"
#include "ring/grow/local/hashed_weights.h"

// Any band is a sum of flat ones: this one reaches `lag` places and has weight `drop`.
typedef struct FlatBand {
    size_t lag;
    double drop;
} FlatBand;

typedef struct PairScores {
    size_t n, reach;
    Shape shape;
    const float *lag;
    double lag_sum;
    size_t flat_band_count;
    FlatBand flat_bands[LIMIT_K];

    // Where L is no log-likelihood ratio it is shifted and stretched until it behaves like one.
    // That keeps the ranking of whole orders.
    Weights weights;
    HashedWeights buckets;
    double slope, offset, unobserved;
    bool is_level;    // all orders score the same
    bool is_law;      // L is a true log-likelihood ratio
    double stretch;   // a difference here, divided by this, is a difference of scores
    bool is_plain;    // the band stands far above the noise
    double contrast;  // between a vertex's heaviest pairs and the rest
    double range;     // nearly every L that matters is within this of zero
    double tolerance; // a smaller gain is rounding

    Vertex *shuffled;   // every vertex, in the seeded order that breaks ties
    size_t *near_start; // n + 1
    Vertex *near;       // heaviest first
} PairScores;

typedef struct Neighbours {
    size_t count;
    const Vertex *at;
} Neighbours;

// If it is cancelled, the neighbours are arbitrary. False if memory ran out.
bool scores_make(PairScores *scores, Pool *pool, const Scoring *scoring, uint64_t seed,
                 Progress *progress);

static inline double scores_of(const PairScores *scores, float weight)
{
    return isnan(weight) ? scores->unobserved : scores->slope * weight + scores->offset;
}

// NO_VERTEX is a blank, which scores nothing.
static inline double scores_at(const PairScores *scores, Vertex u, Vertex v)
{
    if (u == NO_VERTEX || v == NO_VERTEX) {
        return 0;
    }
    const Weights *weights = &scores->weights;
    return scores_of(scores, weights->dense ? weights->dense[u * weights->n + v]
                                            : buckets_read(&scores->buckets, weights, u, v));
}

static inline Neighbours scores_near(const PairScores *scores, Vertex v, size_t most)
{
    const size_t count = scores->near_start[v + 1] - scores->near_start[v];
    return (Neighbours){count < most ? count : most, scores->near + scores->near_start[v]};
}

// A tail is `reach` vertices, read inwards from the end of a path and padded with blanks.
// These give the score gained by adding a vertex to a tail, and by putting two tails end to end.
double scores_gain(const PairScores *scores, const Vertex *tail, Vertex v);
double scores_join(const PairScores *scores, const Vertex *left, const Vertex *right);

static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}
