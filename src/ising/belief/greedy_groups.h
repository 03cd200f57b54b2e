// A greedy search for the block model's groups: the Louvain method, at the resolution that its
// last groups imply (Newman, 2016), and then at ever lower ones. The model's evidence picks among
// the results. It finds small groups and long boundaries, which belief propagation is slow to.
#pragma once

#include "ising/belief/louvain.h"
#include "ising/model/block_model.h"
#include "step/problem.h"

typedef struct GreedyGroups {
    Label *labels;
    BlockModel model; // with one group if nothing better was found
    double evidence;
} GreedyGroups;

// False if memory ran out.
bool greedy_groups_find(GreedyGroups *found, Pool *pool, const Problem *problem,
                        Progress *progress);

// Fills in a graph that shares the problem's rows, and has room for its values and masses. Each
// edge weighs the chance that one of its class is inside a group, and masses are sums of those.
void greedy_groups_weigh(MassGraph *graph, const Problem *problem, const BlockModel *model);
MassGraph greedy_groups_graph(const Problem *problem, Pool *pool);
