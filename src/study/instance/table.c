#include "study/instance/table.h"

#include "table/column_order.h"

const Vertex *table_column_order(const InstanceTable *table, const Answer *rows, Pool *pool)
{
    return table->column_order ? table->column_order
                               : columns_by_barycentre(&table->scaled, rows, pool);
}
