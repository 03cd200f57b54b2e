// Spins, beliefs or labels as coloured tiles, one for each vertex.
#pragma once

#include "figure/subject/cache.h"

// The vertices in blocks: by their true group if it may be seen, else by a finished answer's, or
// all in one. Each block keeps the input's order, and those of no group come last.
typedef struct Grouping {
    const Answer *by;    // or NULL
    const Vertex *order; // NULL for the input's
    size_t count;        // of blocks; some may be empty
    const size_t *first; // the places where they start, and the end
    bool by_truth;
} Grouping;

// `count` is 0 if memory ran out.
Grouping tiles_group(const Subject *subject, Pool *pool);

// What the tiles show: the first of these that is not NULL.
typedef struct TileSource {
    const int8_t *spins;
    const Belief *beliefs;
    const Label *labels;
    size_t group_count;
} TileSource;

static inline TileSource tiles_of_answer(const Answer *answer)
{
    return (TileSource){answer->sides, NULL, answer->labels, answer->group_count};
}

// The mean of some of the vertices at the places from `first` up to `end`, as a colour.
Ink tiles_blend(TileSource source, const Vertex *order, size_t first, size_t end);

// The blocks stand side by side, all of one height, on as many shelves as suits the box.
typedef struct SpinTiles {
    const Subject *subject;
    Grouping grouping;
    size_t stride; // how many vertices share a tile
    size_t rows;
    double side;
    Box *blocks;
} SpinTiles;

// False if there was no room.
bool tiles_draw(Scene *scene, Box box, const Subject *subject, TileSource source,
                SpinTiles *tiling);

// NO_VERTEX marks nothing.
void tiles_mark(Scene *scene, const SpinTiles *tiling, Vertex v, Ink ink, LineWidth weight);
