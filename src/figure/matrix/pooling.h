// A window on a reordered matrix, shrunk to pixels: each is the mean of the cells under it.
#pragma once

#include "figure/matrix/scale.h"
#include "figure/subject/viewpoint.h"

typedef struct Matrix {
    const Weights *weights; // or else
    const Votes *votes;     // a row for each voter

    // The vertex or poll at each place, and the inverse. NULL is the input's order.
    const Vertex *row_order, *row_place;
    const Vertex *column_order, *column_place;
    Window window;
} Matrix;

static inline Vertex order_at(const Vertex *order, size_t place)
{
    return order ? order[place] : (Vertex)place;
}

// Of `length` places shared among `parts`: the part that holds a place, and a part's first place.
static inline size_t part_holding(size_t place, size_t length, size_t parts)
{
    return place * parts / length;
}

static inline size_t part_start(size_t part, size_t length, size_t parts)
{
    return (part * length + parts - 1) / parts;
}

static inline size_t part_middle(size_t part, size_t length, size_t parts)
{
    return (part_start(part, length, parts) + part_start(part + 1, length, parts) - 1) / 2;
}

typedef struct Pooling {
    size_t rows, columns; // of pixels: at least 1, and at most the window's
    bool hurried;         // read evenly spaced rows only, if all would take more than a frame
} Pooling;

Block pooling_block(const Matrix *matrix, Pooling pooling);

// Row by row, with NaN where nothing was observed. The diagonal counts only in a pixel of its own.
// NULL if memory ran out.
float *pooling_means(const Matrix *matrix, Pooling pooling, Pool *pool);
