// The Louvain method of Blondel, Guillaume, Lambiotte and Lefebvre, with the vertices moved again
// at each level on the way back. It maximises modularity at a given resolution.
#pragma once

#include "base/progress.h"
#include "graph/partition.h"
#include "graph/weights.h"

// Chance joins two nodes by the product of their masses over the total. Rows need not be sorted.
typedef struct MassGraph {
    Weights edges;
    double *masses;
    double total;
} MassGraph;

// Improves labels from 1 to n, and returns how many groups there then are; 0 if memory ran out.
size_t louvain_improve(const MassGraph *graph, double resolution, Label *labels, Rng *rng,
                       const Progress *progress);

// A node for each group, without the edges inside it. Every node needs a label.
bool mass_graph_contract(const MassGraph *graph, Partition partition, Pool *pool,
                         MassGraph *groups);

// NaN if memory ran out.
double mass_graph_modularity(const MassGraph *graph, Partition partition);

// Each node in a group of its own. NULL if memory ran out.
Label *louvain_singletons(size_t n, Pool *pool);
