// Orders of a table's columns that go with an order of its rows.
#pragma once

#include "graph/answer.h"
#include "graph/data_table.h"

// Sorts the columns by the mean place of their rows, weighted by their amounts: the barycentre
// heuristic, which lays an incidence table along its diagonal. Empty columns come last.
// NULL if memory ran out.
Vertex *columns_by_barycentre(const DataTable *table, const Answer *rows, Pool *pool);
