// The unweighted graph that Algorithm 1 and common-neighbour thresholding run on.
#pragma once

#include "base/progress.h"
#include "graph/score.h"

typedef struct BestPairs {
    Weights edges;     // sparse; every stored pair is an edge
    bool from_weights; // the input had weights, so the edges are its kn best pairs by L
} BestPairs;

// The seed breaks ties among the best pairs. The graph may share the scoring's rows.
bool best_pairs_find(BestPairs *graph, Pool *pool, const Scoring *scoring, uint64_t seed,
                     Progress *progress, Error *error);

static inline bool best_pairs_join(const BestPairs *graph, Vertex u, Vertex v)
{
    return weights_sparse_at(&graph->edges, u, v) > 0;
}
