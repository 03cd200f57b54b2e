// The unweighted graph that Algorithm 1 runs on.
#pragma once

#include "base/progress.h"
#include "graph/score.h"

typedef struct GreedyGraph {
    Weights edges;   // sparse; every stored pair is an edge
    bool best_pairs; // the input had weights, so the edges are its kn best pairs by L
} GreedyGraph;

// The seed breaks ties among the best pairs. The graph may share the scoring's rows.
bool greedy_graph_make(GreedyGraph *graph, Pool *pool, const Scoring *scoring, uint64_t seed,
                       Progress *progress, Error *error);

static inline bool greedy_joined(const GreedyGraph *graph, Vertex u, Vertex v)
{
    return weights_sparse_at(&graph->edges, u, v) > 0;
}
