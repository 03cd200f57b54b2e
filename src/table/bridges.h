// Keeping only each row's nearest others cuts a table's clusters apart. A minimum spanning tree
// between them, by Prim's method on a sample of their rows, says again which lie side by side.
#pragma once

#include "table/metric.h"

// Adds the tree's edges, with their distances, after the first `count` of `edges`, which has room
// for one more for each row. Returns the new count. Running out of memory shows in the pool.
size_t bridges_add(const DataTable *table, MetricKind kind, Edge *edges, size_t count, Pool *pool);
