// Disjoint paths with no direction, so that any two ends join in constant time.
#pragma once

#include "base/pool.h"
#include "graph/vertex.h"

typedef struct Bead {
    Vertex next[2]; // filled from the first; NO_VERTEX for none
    Vertex far_end; // kept up for ends and loose vertices only
    bool sealed;    // nothing may be added here
} Bead;

typedef struct Pieces {
    size_t n;
    Bead *beads;
    size_t count; // of paths with two vertices or more
    size_t loose; // vertices in none
} Pieces;

bool pieces_make(Pieces *pieces, Pool *pool, size_t n);
void pieces_clear(Pieces *pieces);

// Each of u and v is loose or an end, and they are not the ends of one piece.
void pieces_link(Pieces *pieces, Vertex u, Vertex v);

// Writes at most `most` vertices, from `end` inwards, and returns how many.
size_t pieces_walk(const Pieces *pieces, Vertex end, Vertex *path, size_t most);

static inline bool pieces_is_loose(const Pieces *pieces, Vertex v)
{
    return pieces->beads[v].next[0] == NO_VERTEX && !pieces->beads[v].sealed;
}

static inline bool pieces_is_end(const Pieces *pieces, Vertex v)
{
    const Bead *bead = &pieces->beads[v];
    return bead->next[0] != NO_VERTEX && bead->next[1] == NO_VERTEX && !bead->sealed;
}

// How many things could come next after an end.
static inline size_t pieces_choices(const Pieces *pieces)
{
    return pieces->loose + 2 * pieces->count;
}
