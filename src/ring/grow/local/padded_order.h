// Pieces laid round a circle, each followed by `reach` blanks so that no pair spans two.
// A finished ring is a strip with no blanks, and a finished line has one run of them.
// Link i lies between places i and i + 1.
#pragma once

#include "ring/grow/local/pair_scores.h"

typedef struct PaddedOrder {
    const PairScores *scores;
    size_t length;
    Vertex *at;
    Vertex *place; // for each vertex, or NO_VERTEX if it is not on the strip
} PaddedOrder;

// There is room for paths longer than the reach, and for two more runs of blanks.
bool strip_make(PaddedOrder *strip, Pool *pool, const PairScores *scores);
void strip_clear(PaddedOrder *strip);
void strip_copy(PaddedOrder *copy, const PaddedOrder *strip);
void strip_push(PaddedOrder *strip, Vertex v);
void strip_push_blanks(PaddedOrder *strip);

// A whole order, in the field's shape.
void strip_set_order(PaddedOrder *strip, const Vertex *order);

// For places less than twice the length.
static inline size_t strip_wrap(const PaddedOrder *strip, size_t place)
{
    return place_wrap(place, strip->length);
}

static inline size_t strip_step(const PaddedOrder *strip, size_t place, bool forwards)
{
    return strip_wrap(strip, place + (forwards ? 1 : strip->length - 1));
}

// Walks along a large strip would otherwise wait for memory at every vertex.
static inline void strip_prefetch(const PaddedOrder *strip, size_t place)
{
    const HashedWeights *buckets = &strip->scores->buckets;
    const size_t ahead = place + strip->scores->reach + 12;
    if (buckets->at && ahead < strip->length && strip->at[ahead] != NO_VERTEX) {
        const Bucket *row = buckets_find(buckets, strip->at[ahead], 0);
        __builtin_prefetch(row);
        __builtin_prefetch(row + buckets->each_row - 1);
    }
}

// How far apart two vertices on the strip are.
static inline size_t strip_apart(const PaddedOrder *strip, Vertex u, Vertex v)
{
    return places_apart(strip->place[u], strip->place[v], strip->length, SHAPE_RING);
}

// The tail that starts at `place` and runs forwards or backwards.
void strip_tail(const PaddedOrder *strip, size_t place, bool forwards, Vertex *tail);

// The score of the pairs that hold the vertex at `place`.
double strip_support(const PaddedOrder *strip, size_t place);

// Returns the score. `across` gets, for each link, the part of it from pairs that span the link.
double strip_measure(const PaddedOrder *strip, double *across);

// As in graph/answer.h.
void strip_reverse(PaddedOrder *strip, size_t first, size_t length);
void strip_shift(PaddedOrder *strip, size_t from, size_t to);

enum { STRIP_SCAN = 2 * LIMIT_K + 9 };

// What `v` would add in each link near a place, were it first taken off the strip.
typedef struct Scan {
    size_t count;
    size_t after[STRIP_SCAN]; // the place that it would follow
    double gain[STRIP_SCAN];  // -INFINITY between two blanks
} Scan;

// The middle entry is the link before `centre`, which is where `v` is if `centre` is its place.
void strip_scan(const PaddedOrder *strip, Vertex v, size_t centre, size_t radius, Scan *scan);

// A link for a vertex to go in, and what it would add there.
typedef struct Insertion {
    size_t after;
    double gain;
} Insertion;

// Each replaces `best` only with something better. The second looks beside v's heaviest neighbours.
void scan_best(const Scan *scan, Insertion *best);
void strip_look_afar(const PaddedOrder *strip, Vertex v, Insertion *best);
