#include "graph/data_table.h"

#include "base/limits.h"

bool data_table_check_size(size_t rows, size_t columns, size_t channels, Error *error)
{
    if (rows > LIMIT_TABLE_SIDE || columns > LIMIT_TABLE_SIDE) {
        return error_set(error, "it is past the limit of %d rows or columns in a table",
                         LIMIT_TABLE_SIDE);
    }
    if (rows * columns > LIMIT_TABLE_CELLS) {
        return error_set(error, "%zu rows of %zu are past the limit of %d cells in a table", rows,
                         columns, LIMIT_TABLE_CELLS);
    }
    // It is copied to be scaled and to be transposed.
    return limits_afford(4.0 * (double)(rows * columns * channels * sizeof(float)), "the table",
                         error);
}

static void copy_cell(float *to, const float *from, size_t channels)
{
    for (size_t i = 0; i < channels; i++) {
        to[i] = from[i];
    }
}

bool data_table_select(const DataTable *table, const Vertex *rows, const Vertex *columns,
                       Pool *pool, DataTable *copy)
{
    *copy = *table;
    copy->values = POOL_ARRAY(pool, table->rows * data_table_width(table), float);
    for (size_t row = 0; copy->values && row < table->rows; row++) {
        for (size_t column = 0; column < table->columns; column++) {
            copy_cell(
                data_table_cell(copy, row, column),
                data_table_cell(table, rows ? rows[row] : row, columns ? columns[column] : column),
                table->channels);
        }
    }
    return copy->values != NULL;
}

bool data_table_transpose(const DataTable *table, Pool *pool, DataTable *copy)
{
    enum { TILE = 32 }; // rows at a time, so that whole cache lines are written
    *copy = *table;
    copy->rows = table->columns;
    copy->columns = table->rows;
    copy->values = POOL_ARRAY(pool, table->rows * data_table_width(table), float);
    for (size_t first = 0; copy->values && first < table->rows; first += TILE) {
        for (size_t across = 0; across < table->columns; across++) {
            for (size_t down = first; down < table->rows && down < first + TILE; down++) {
                copy_cell(data_table_cell(copy, across, down), data_table_cell(table, down, across),
                          table->channels);
            }
        }
    }
    return copy->values != NULL;
}
