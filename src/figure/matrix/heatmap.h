// One heatmap: a matrix in some order, with its axes and marks.
#pragma once

#include "figure/matrix/pooling.h"
#include "figure/scene/legend.h"
#include "figure/subject/cache.h"

typedef struct Heatmap {
    const Subject *subject;
    const char *heading;
    Matrix matrix;
    bool reordered;
    const Vertex *column_order, *column_place; // the reordered matrix's, even in the observed one

    // From heatmap_fit() and heatmap_place().
    Box outer, image;
    Pooling pooling;
    bool named_rows, named_columns; // otherwise the axes count places
    bool shares_rows;               // the labels of the heatmap on its left serve it too
} Heatmap;

// False if memory ran out. `pool` keeps the order of the polls.
bool heatmap_make(Heatmap *heatmap, const Subject *subject, bool reordered, Pool *pool);

// Chooses the largest size that fits. heatmap_place() then moves its top left corner.
void heatmap_fit(Heatmap *heatmap, const Scene *scene, double width, double height);
void heatmap_place(Heatmap *heatmap, const Scene *scene, Point corner);

// Where a row and a column lie. Each counts places from the matrix's first, not the window's.
Box heatmap_cell(const Heatmap *heatmap, size_t row, size_t column);

// The frame, the heading, and names or places along both axes.
void heatmap_draw_axes(const Heatmap *heatmap, Scene *scene);

// Down the right of the reordered image: where the errors are, then what is placed, or the sides.
double heatmap_strip_width(const Scene *scene);
void heatmap_draw_strip(const Heatmap *heatmap, Scene *scene, Legend *keys);

static inline bool is_unfinished_order(const Stage *stage)
{
    return stage->answer.kind == ANSWER_ORDER && stage->status != RUN_DONE;
}

// The pixels, and the marks on and beside them. Those that appear are added to `keys`.
void heatmap_draw(const Heatmap *heatmap, Scene *scene, const Scale *scale, Legend *keys);

// The cursor's row and column in this heatmap. False if there is none.
bool heatmap_cursor(const Heatmap *heatmap, size_t *row, size_t *column);
