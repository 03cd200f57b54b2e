// The rows of a dense matrix, packed one after another.
#pragma once

#include "io/weights/layout.h"
#include "io/weights/reading.h"

typedef struct Rows {
    float *values; // in the reading's pool
    size_t capacity;
    size_t count;
    size_t longest; // the most values that any row really has
    Names labels;   // in the reading's pool
    size_t *lines;
    size_t line_capacity;
} Rows;

bool rows_read(Reading *reading, const MatrixLayout *layout, Rows *rows);

// The one message for a table that is not square. `count` is 0 if there are just too many rows.
bool rows_refuse_shape(Reading *reading, size_t line, size_t count, size_t columns);
