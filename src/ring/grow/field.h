// The scoring as the search reads it: L in nats, and each vertex's heaviest neighbours.
#pragma once

#include "base/progress.h"
#include "graph/places.h"
#include "graph/score.h"
#include "ring/grow/buckets.h"

// Any band is a sum of flat ones: this one reaches `lag` places and has weight `drop`.
typedef struct Terrace {
    size_t lag;
    double drop;
} Terrace;

typedef struct Field {
    size_t n, reach;
    Shape shape;
    const float *lag;
    double lag_sum;
    size_t terrace_count;
    Terrace terraces[LIMIT_K];

    // Where L is no log-likelihood ratio it is shifted and stretched until it behaves like one.
    // That keeps the ranking of whole orders.
    Weights weights;
    Buckets buckets;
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
} Field;

typedef struct Neighbours {
    size_t count;
    const Vertex *at;
} Neighbours;

// If it is cancelled, the neighbours are arbitrary. False if memory ran out.
bool field_make(Field *field, Pool *pool, const Scoring *scoring, uint64_t seed,
                Progress *progress);

static inline double field_of(const Field *field, float weight)
{
    return isnan(weight) ? field->unobserved : field->slope * weight + field->offset;
}

// NO_VERTEX is a blank, which scores nothing.
static inline double field_at(const Field *field, Vertex u, Vertex v)
{
    if (u == NO_VERTEX || v == NO_VERTEX) {
        return 0;
    }
    const Weights *weights = &field->weights;
    return field_of(field, weights->dense ? weights->dense[u * weights->n + v]
                                          : buckets_read(&field->buckets, weights, u, v));
}

static inline Neighbours field_near(const Field *field, Vertex v, size_t most)
{
    const size_t count = field->near_start[v + 1] - field->near_start[v];
    return (Neighbours){count < most ? count : most, field->near + field->near_start[v]};
}

// A tail is `reach` vertices, read inwards from the end of a path and padded with blanks.
// These give the score gained by adding a vertex to a tail, and by putting two tails end to end.
double field_gain(const Field *field, const Vertex *tail, Vertex v);
double field_join(const Field *field, const Vertex *left, const Vertex *right);

static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}
