// Pieces laid round a circle, each followed by `reach` blanks so that no pair spans two.
// A finished ring is a padded order with no blanks, and a finished line has one run of them.
// Link i lies between places i and i + 1.
#pragma once

#include "ring/grow/local/pair_scores.h"

typedef struct PaddedOrder {
    const PairScores *scores;
    size_t length;
    Vertex *at;
    Vertex *place; // for each vertex, or NO_VERTEX if it is not on the padded order
} PaddedOrder;

// There is room for paths longer than the reach, and for two more runs of blanks.
bool padded_make(PaddedOrder *padded, Pool *pool, const PairScores *scores);
void padded_clear(PaddedOrder *padded);
void padded_copy(PaddedOrder *copy, const PaddedOrder *padded);
void padded_push(PaddedOrder *padded, Vertex v);
void padded_push_blanks(PaddedOrder *padded);

// A whole order, in the scores' shape.
void padded_set_order(PaddedOrder *padded, const Vertex *order);

// For places less than twice the length.
static inline size_t padded_wrap(const PaddedOrder *padded, size_t place)
{
    return place_wrap(place, padded->length);
}

static inline size_t padded_step(const PaddedOrder *padded, size_t place, bool forwards)
{
    return padded_wrap(padded, place + (forwards ? 1 : padded->length - 1));
}

// Walks along a large padded order would otherwise wait for memory at every vertex.
static inline void padded_prefetch(const PaddedOrder *padded, size_t place)
{
    const HashedWeights *buckets = &padded->scores->buckets;
    const size_t ahead = place + padded->scores->reach + 12;
    if (buckets->at && ahead < padded->length && padded->at[ahead] != NO_VERTEX) {
        const Bucket *row = buckets_find(buckets, padded->at[ahead], 0);
        __builtin_prefetch(row);
        __builtin_prefetch(row + buckets->each_row - 1);
    }
}

// How far apart two vertices on the padded order are.
static inline size_t padded_apart(const PaddedOrder *padded, Vertex u, Vertex v)
{
    return places_apart(padded->place[u], padded->place[v], padded->length, SHAPE_RING);
}

// The tail that starts at `place` and runs forwards or backwards.
void padded_tail(const PaddedOrder *padded, size_t place, bool forwards, Vertex *tail);

// The score of the pairs that hold the vertex at `place`.
double padded_support(const PaddedOrder *padded, size_t place);

// Returns the score. `across` gets, for each link, the part of it from pairs that span the link.
double padded_measure(const PaddedOrder *padded, double *across);

// As in graph/answer.h.
void padded_reverse(PaddedOrder *padded, size_t first, size_t length);
void padded_shift(PaddedOrder *padded, size_t from, size_t to);

enum { SCAN_LINKS = 2 * LIMIT_K + 9 };

// What `v` would add in each link near a place, were it first taken off the padded order.
typedef struct Scan {
    size_t count;
    size_t after[SCAN_LINKS]; // the place that it would follow
    double gain[SCAN_LINKS];  // -INFINITY between two blanks
} Scan;

// The middle entry is the link before `centre`, which is where `v` is if `centre` is its place.
void padded_scan(const PaddedOrder *padded, Vertex v, size_t centre, size_t radius, Scan *scan);

// A link for a vertex to go in, and what it would add there.
typedef struct Insertion {
    size_t after;
    double gain;
} Insertion;

// Each replaces `best` only with something better. The second looks beside v's heaviest neighbours.
void scan_best(const Scan *scan, Insertion *best);
void padded_look_afar(const PaddedOrder *padded, Vertex v, Insertion *best);
