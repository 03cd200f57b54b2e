// Two partitions of the same vertices, compared: the adjusted Rand index of Hubert and Arabie, and
// the best one-to-one matching of their groups, by the Hungarian method.
#pragma once

#include "base/pool.h"
#include "graph/vertex.h"

// A vertex's group, from 1. A vertex with 0 is undecided, or its true group is unknown.
typedef uint32_t Label;

typedef struct Partition {
    const Label *labels;
    size_t group_count; // no label is greater
} Partition;

// Vertices whose true label is 0 are left out, and those whose found label is 0 stand alone.
// 1 for equal partitions, and about 0 for unrelated ones. NaN if memory ran out.
double partition_rand_index(Partition truth, Partition found, size_t n);

// For each true label, the found label that stands for it, or 0 for none; as many vertices agree
// as can. NULL if memory ran out.
Label *partition_match(Partition truth, Partition found, size_t n, Pool *pool);

// Lists the vertices group by group, with those of no group last, each in the input's order.
// Group g is at the places from starts[g - 1] up to starts[g]: there are group_count + 2 starts.
void partition_sort(Partition partition, size_t n, Vertex *order, size_t *starts);

// Renumbers labels from 1 to `most` so that none is unused, and returns how many there then are;
// 0 if memory ran out.
size_t partition_close_gaps(Label *labels, size_t n, size_t most);
