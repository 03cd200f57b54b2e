// One heatmap: a matrix or a table in some order, with its axes and marks.
#pragma once

#include "figure/matrix/pooling.h"
#include "figure/scene/legend.h"
#include "figure/subject/cache.h"

typedef struct Heatmap {
    const Subject *subject;
    const char *heading, *note;
    Matrix matrix;
    bool reordered;
    const Vertex *column_order, *column_place; // the reordered matrix's, even in the observed one
    const Names *column_names;
    const Groups *groups; // the known groups of the rows, or NULL

    // From heatmap_fit() and heatmap_place().
    Box outer, image;
    Pooling pooling;
    bool named_rows, named_columns; // otherwise the axes name groups, or count places
    bool shares_rows;               // the labels of the heatmap on its left serve it too
} Heatmap;

// Of the instance's votes, table or weights; or of these weights, unless they are NULL.
// False if memory ran out. `pool` keeps the order of the columns.
bool heatmap_make(Heatmap *heatmap, const Subject *subject, const Weights *weights, bool reordered,
                  Pool *pool);

static inline const Instance *heatmap_instance(const Heatmap *heatmap)
{
    return heatmap->subject->snapshot->instance;
}

static inline bool heatmap_is_picture(const Heatmap *heatmap)
{
    return heatmap->matrix.table && heatmap->matrix.table->picture;
}

// The cursor's row and column in this heatmap. False if there is none.
bool heatmap_cursor(const Heatmap *heatmap, size_t *row, size_t *column);

// Where a row and a column lie. Each counts places from the matrix's first, not the window's.
Box heatmap_cell(const Heatmap *heatmap, size_t row, size_t column);

// The pixels, and the marks on and beside them. Those that appear are added to `keys`.
void heatmap_draw(const Heatmap *heatmap, Scene *scene, const Scale *scale, Legend *keys);

static inline bool is_unfinished_order(const Stage *stage)
{
    return stage->answer.kind == ANSWER_ORDER && stage->status != RUN_DONE;
}
