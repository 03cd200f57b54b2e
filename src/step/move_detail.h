// What the close-up of a move needs beyond its sentence and its candidates, as numbers.
#pragma once

#include <stdbool.h>

#include "graph/vertex.h"

enum { MOVE_CANDIDATES = 16, MOVE_GROUPS = 32, MOVE_NEIGHBOURS = 120, SUBGRAPH_VERTICES = 64 };

typedef enum MoveKind {
    MOVE_OTHER,
    MOVE_EXTEND, // the subject takes the next place of an order; the candidates' scores are gains
    MOVE_GREEDY, // Move.greedy
    MOVE_SPIN,   // Move.spin
    MOVE_BELIEF, // Move.belief
} MoveKind;

// Some vertices of a graph, with all the edges among them.
typedef struct Subgraph {
    size_t count;
    bool partial; // there were too many vertices to keep
    Vertex vertices[SUBGRAPH_VERTICES];
    uint64_t joined[SUBGRAPH_VERTICES]; // a bit for each of `vertices`
} Subgraph;

// `count` if it is not among them.
static inline size_t subgraph_index(const Subgraph *graph, Vertex v)
{
    size_t i = 0;
    while (i < graph->count && graph->vertices[i] != v) {
        i++;
    }
    return i;
}

static inline bool subgraph_joins(const Subgraph *graph, Vertex u, Vertex v)
{
    const size_t i = subgraph_index(graph, u), j = subgraph_index(graph, v);
    return i < graph->count && j < graph->count && graph->joined[i] >> j & 1;
}

// A move of Algorithm 1. In Step 1 the subgraph is the start and then its neighbours.
typedef struct GreedyDetail {
    Subgraph graph;
    size_t place;            // that Step 2 was to fill
    size_t unplaced, passed; // |U|, and how many candidates passed the test
    Pair culprit;            // of a stop at the check of every pair; otherwise NO_VERTEX

    // By candidate.
    bool passes[MOVE_CANDIDATES];
    uint32_t unplaced_neighbours[MOVE_CANDIDATES];
} GreedyDetail;

typedef enum UpdateRule {
    UPDATE_GIBBS,
    UPDATE_METROPOLIS,
    UPDATE_QUENCH, // flips exactly when the field opposes the spin
} UpdateRule;

// The update of one spin. Its field is the sum of the two pulls and the push.
typedef struct SpinDetail {
    UpdateRule rule;
    int before, after;
    size_t plus, minus; // neighbours
    double plus_pull, minus_pull, push;
    double flip_chance, draw; // it flips when the draw is below the chance
} SpinDetail;

// A neighbour's message: its likeliest group, from 0, and that group's probability.
typedef struct NeighbourBelief {
    uint8_t group;
    float belief;
} NeighbourBelief;

// One vertex's update in belief propagation. Of two groups, the first is the side +1.
typedef struct BeliefDetail {
    size_t groups;
    float before[MOVE_GROUPS], after[MOVE_GROUPS];
    float from_neighbours[MOVE_GROUPS], from_sizes[MOVE_GROUPS]; // sum to log `after` + a constant
    size_t degree, listed;
    NeighbourBelief neighbours[MOVE_NEIGHBOURS];
} BeliefDetail;
