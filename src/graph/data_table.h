// A table with a row for each object and a column for each feature. NaN is a missing value.
#pragma once

#include "graph/names.h"

typedef struct DataTable {
    size_t rows, columns;
    size_t channels; // values in each cell: 3 for a colour picture's red, green and blue, else 1
    float *values;   // row by row
    bool picture;    // the values are pixels, from 0 to 255
    Names codes;     // where the cells hold words, each value is the number of one of these
} DataTable;

static inline size_t data_table_width(const DataTable *table)
{
    return table->columns * table->channels;
}

static inline float *data_table_cell(const DataTable *table, size_t row, size_t column)
{
    return table->values + (row * table->columns + column) * table->channels;
}

// Refuses a size past the limits or the memory.
bool data_table_check_size(size_t rows, size_t columns, size_t channels, Error *error);

// Each gives `copy` new values in `pool`, and is false if memory ran out. Row i of the selection is
// row rows[i] of the table, and so with the columns; NULL keeps their order.
bool data_table_select(const DataTable *table, const Vertex *rows, const Vertex *columns,
                       Pool *pool, DataTable *copy);
bool data_table_transpose(const DataTable *table, Pool *pool, DataTable *copy);
