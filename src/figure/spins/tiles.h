// Spins or sides as coloured tiles, one for each vertex.
#pragma once

#include "figure/subject/cache.h"

// The vertices in groups: by their true side (+1, -1, unknown) if it may be seen, or all in one.
typedef struct Grouping {
    const Vertex *order; // NULL for the input's
    size_t count;
    size_t first[4]; // the places where the groups start, and the end
    int true_side[3];
    bool by_truth;
} Grouping;

Grouping tiles_group(const Subject *subject, Pool *pool);

// The mean of some of the spins at the places from `first` up to `end`, as a colour.
Ink tiles_blend(const int8_t *spins, const Vertex *order, size_t first, size_t end);

// The groups stand side by side, as blocks of equal height.
typedef struct SpinTiles {
    const Subject *subject;
    Grouping grouping;
    size_t stride; // how many vertices share a tile
    size_t rows;
    double side;
    Box blocks[3];
} SpinTiles;

// False if there was no room.
bool tiles_draw(Scene *scene, Box box, const Subject *subject, const int8_t *spins,
                SpinTiles *tiling);

// NO_VERTEX marks nothing.
void tiles_mark(Scene *scene, const SpinTiles *tiling, Vertex v, Ink ink, LineWidth weight);
