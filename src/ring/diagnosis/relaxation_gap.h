// Why a set of edges is no ring.
#pragma once

#include "graph/difference.h"
#include "ring/diagnosis/edge_change.h"

typedef struct Gap {
    Edge *fractional;
    size_t fractional_count;
    size_t too_few, too_many; // vertices with fewer than k edges on a line or 2k on a ring; over 2k
    size_t pieces;            // connected parts

    // A closed walk whose edges are red and blue in turn, red first. It needs a truth.
    Vertex *cycle;
    size_t cycle_length;
    EdgeChange cycle_edges;
} Gap;

// Sets `order->n` to 0 unless the edges are exactly those of some order. All three return false
// if memory ran out.
bool gap_find_order(Answer *order, Pool *pool, const Band *band, const Answer *edges);

bool gap_measure(Gap *gap, Pool *pool, const Band *band, const Answer *edges);

// Finds a short one. There is a cycle wherever each vertex has as much red as blue.
bool gap_find_cycle(Gap *gap, Pool *pool, size_t n, const Difference *difference);
