// Puts groups together, whole, where a graph has more of them than were asked for.
//
// The aim is modularity with every vertex counting alike, whatever its degree. By the likelihood,
// or by edges, a small clique would take one side and leave both large communities in the other.
#pragma once

#include "ising/belief/greedy_groups.h"

// Fills in a graph from greedy_groups_graph() so that each vertex with edges has a mass of 1.
void coarsen_weigh(MassGraph *graph, const Problem *problem, const BlockModel *model);

// Sets into[r] to the label, up to `wanted`, that group r + 1 goes to. False if memory ran out.
bool coarsen_groups(const MassGraph *graph, Partition fine, size_t wanted, uint64_t seed,
                    Label *into);
