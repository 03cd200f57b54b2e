// What an instance keeps of a table of objects by features. Its rows are the vertices, and their
// weights come from the distances between them.
#pragma once

#include "graph/answer.h"
#include "table/metric.h"

typedef struct InstanceTable {
    DataTable data; // as read: the vertices' rows, then those set aside. Without a table, no rows.
    DataTable scaled; // the vertices' rows, as the metric sees them
    Metric metric;
    Names column_names;
    const Vertex *column_order; // NULL where the columns follow the rows
} InstanceTable;

// The order of the columns beside this answer for the rows. NULL if memory ran out.
const Vertex *table_column_order(const InstanceTable *table, const Answer *rows, Pool *pool);
