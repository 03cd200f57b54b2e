// Pieces laid round a circle, each followed by `reach` blanks so that no pair spans two.
// A finished ring is a strip with no blanks, and a finished line has one run of them.
// Link i lies between places i and i + 1.
#pragma once

#include "ring/grow/field.h"

typedef struct Strip {
    const Field *field;
    size_t length;
    Vertex *at;
    Vertex *place; // for each vertex, or NO_VERTEX if it is not on the strip
} Strip;

// There is room for pieces longer than the reach, and for two more runs of blanks.
bool strip_make(Strip *strip, Pool *pool, const Field *field);
void strip_clear(Strip *strip);
void strip_copy(Strip *copy, const Strip *strip);
void strip_push(Strip *strip, Vertex v);
void strip_push_blanks(Strip *strip);

// A whole order, in the field's shape.
void strip_set_order(Strip *strip, const Vertex *order);

// For places less than twice the length.
static inline size_t strip_wrap(const Strip *strip, size_t place)
{
    return place_wrap(place, strip->length);
}

static inline size_t strip_step(const Strip *strip, size_t place, bool forwards)
{
    return strip_wrap(strip, place + (forwards ? 1 : strip->length - 1));
}

// Walks along a large strip would otherwise wait for memory at every vertex.
static inline void strip_prefetch(const Strip *strip, size_t place)
{
    const Buckets *buckets = &strip->field->buckets;
    const size_t ahead = place + strip->field->reach + 12;
    if (buckets->at && ahead < strip->length && strip->at[ahead] != NO_VERTEX) {
        const Bucket *row = buckets_find(buckets, strip->at[ahead], 0);
        __builtin_prefetch(row);
        __builtin_prefetch(row + buckets->each_row - 1);
    }
}

// How far apart two vertices on the strip are.
static inline size_t strip_apart(const Strip *strip, Vertex u, Vertex v)
{
    return places_apart(strip->place[u], strip->place[v], strip->length, SHAPE_RING);
}

// The tail that starts at `place` and runs forwards or backwards.
void strip_tail(const Strip *strip, size_t place, bool forwards, Vertex *tail);

// The score of the pairs that hold the vertex at `place`.
double strip_support(const Strip *strip, size_t place);

// Returns the score. `across` gets, for each link, the part of it from pairs that span the link.
double strip_measure(const Strip *strip, double *across);

// As in graph/answer.h.
void strip_reverse(Strip *strip, size_t first, size_t length);
void strip_shift(Strip *strip, size_t from, size_t to);

enum { STRIP_SCAN = 2 * LIMIT_K + 9 };

// What `v` would add in each link near a place, were it first taken off the strip.
typedef struct Scan {
    size_t count;
    size_t after[STRIP_SCAN]; // the place that it would follow
    double gain[STRIP_SCAN];  // -INFINITY between two blanks
} Scan;

// The middle entry is the link before `centre`, which is where `v` is if `centre` is its place.
void strip_scan(const Strip *strip, Vertex v, size_t centre, size_t radius, Scan *scan);

// A link for a vertex to go in, and what it would add there.
typedef struct Berth {
    size_t after;
    double gain;
} Berth;

// Each replaces `best` only with something better. The second looks beside v's heaviest neighbours.
void scan_best(const Scan *scan, Berth *best);
void strip_look_afar(const Strip *strip, Vertex v, Berth *best);
