// A window on a reordered matrix, shrunk to pixels: each is the mean of the cells under it.
#pragma once

#include "figure/matrix/scale.h"
#include "figure/subject/parts.h"
#include "figure/subject/viewpoint.h"

typedef struct Matrix {
    const Weights *weights; // or else
    const Votes *votes;     // a row for each voter; or else the table

    // The vertex or poll at each place, and the inverse. NULL is the input's order.
    const Vertex *row_order, *row_place;
    const Vertex *column_order, *column_place;
    Window window;
    const DataTable *table;
    size_t channel; // of its cells
} Matrix;

typedef struct Pooling {
    size_t rows, columns; // of pixels: at least 1, and at most the window's
    bool hurried;         // read evenly spaced rows only, if all would take more than a frame
} Pooling;

PixelBlock pooling_block(const Matrix *matrix, Pooling pooling);

// Row by row, with NaN where nothing was observed. The diagonal counts only in a pixel of its own.
// NULL if memory ran out.
float *pooling_means(const Matrix *matrix, Pooling pooling, Pool *pool);
