// Beam search from the end of a piece. A path earns L for its pairs and pays a price for each
// vertex, so only a true path climbs. The search returns the path at its highest point.
#pragma once

#include "ring/grow/table.h"

typedef struct Beam Beam;

// What a search works on.
typedef struct Ground {
    const Field *field;
    const Table *table;
    const Pieces *pieces;
    double thrift; // the price of a vertex is this times ln(choices left)
    Progress *progress;
} Ground;

typedef struct Shoot {
    Vertex from;  // an end, or a loose vertex to start a new piece from
    size_t width; // how many paths to keep

    Vertex *path; // what follows `from`; it lasts until the beam's next search
    size_t length;
    Vertex joins; // the end of a piece that the path runs into, or NO_VERTEX
    double gain;  // net of the prices
    double work;  // roughly, in nanoseconds; the same on every machine
} Shoot;

// For tables of at most `members`, and searches at most `width` wide.
Beam *beam_make(Pool *pool, const Field *field, size_t members, size_t width);

void beam_search(Beam *beam, const Ground *ground, Shoot *shoot);
