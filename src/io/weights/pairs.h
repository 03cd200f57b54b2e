// From a list of pairs as the file had them to symmetric weights.
#pragma once

#include "io/weights/reading.h"

typedef struct Pairs {
    Edge *edges; // in the source's scratch pool
    size_t count, capacity;
    bool unweighted;
} Pairs;

bool pairs_grow(Reading *reading, Pairs *pairs);

static inline bool pairs_add(Reading *reading, Pairs *pairs, size_t line, Edge edge)
{
    if (isinf(edge.value) && edge.u != edge.v && !(reading->options->distance && edge.value > 0)) {
        return number_reader_refuse_infinite(&reading->source, line, "of this pair");
    }
    if (pairs->count == pairs->capacity && !pairs_grow(reading, pairs)) {
        return false;
    }
    pairs->edges[pairs->count++] = edge;
    return true;
}

void pairs_renumber(Pairs *pairs, const Vertex *new_number);

// Drops loops, merges repeats and the two directions of a pair, and makes the weights.
bool pairs_finish(Reading *reading, Pairs *pairs, size_t n);
