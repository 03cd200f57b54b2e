#include "ring/grow/pieces.h"

bool pieces_make(Pieces *pieces, Pool *pool, size_t n)
{
    *pieces = (Pieces){.n = n, .beads = POOL_ARRAY(pool, n, Bead)};
    if (pieces->beads) {
        pieces_clear(pieces);
    }
    return pieces->beads != NULL;
}

void pieces_clear(Pieces *pieces)
{
    for (Vertex v = 0; v < pieces->n; v++) {
        pieces->beads[v] = (Bead){{NO_VERTEX, NO_VERTEX}, v, false};
    }
    pieces->count = 0;
    pieces->loose = pieces->n;
}

void pieces_link(Pieces *pieces, Vertex u, Vertex v)
{
    Bead *beads = pieces->beads;
    const Vertex first = beads[u].far_end;
    const Vertex last = beads[v].far_end;
    const size_t were_loose = (size_t)(first == u) + (size_t)(last == v);
    beads[u].next[first != u] = v;
    beads[v].next[last != v] = u;
    beads[first].far_end = last;
    beads[last].far_end = first;
    pieces->loose -= were_loose;
    pieces->count = pieces->count + were_loose - 1;
}

size_t pieces_walk(const Pieces *pieces, Vertex end, Vertex *path, size_t most)
{
    size_t count = 0;
    Vertex previous = NO_VERTEX;
    for (Vertex v = end; v != NO_VERTEX && count < most;) {
        const Vertex *next = pieces->beads[v].next;
        path[count++] = v;
        const Vertex onward = next[0] == previous ? next[1] : next[0];
        previous = v;
        v = onward;
    }
    return count;
}
