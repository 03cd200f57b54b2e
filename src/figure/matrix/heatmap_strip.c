// The two narrow columns beside a reordered heatmap, each with a pixel for each of its rows.
#include "figure/matrix/heatmap.h"

static double column_width(const Scene *scene)
{
    return scene->medium.cells ? 1 : round(0.36 * scene->medium.line);
}

static double gap_width(const Scene *scene)
{
    return scene->medium.cells ? 0 : ceil(0.08 * scene->medium.line);
}

double heatmap_strip_width(const Scene *scene)
{
    return 2 * (gap_width(scene) + column_width(scene));
}

static Ink *add_column(const Heatmap *heatmap, Scene *scene, double index)
{
    const double x =
        box_right(heatmap->image) + gap_width(scene) + index * heatmap_strip_width(scene) / 2;
    return scene_image(scene,
                       (Box){x, heatmap->image.y, column_width(scene), heatmap->image.height}, 1,
                       heatmap->pooling.rows);
}

// The row of pixels that holds a vertex, or their number if it is out of view.
static size_t pixel_of(const Heatmap *heatmap, Vertex v)
{
    const Window window = heatmap->matrix.window;
    const size_t offset = heatmap->matrix.row_place[v] - window.row;
    return part_holding(offset < window.rows ? offset : window.rows, window.rows,
                        heatmap->pooling.rows);
}

// Errors are vivid while they are few. Once most pixels have some, the shade gives their share.
static void mark_errors(const Heatmap *heatmap, Ink *inks, Pool *pool)
{
    enum { MOST_READ = 20000 };
    const Difference *difference = &heatmap->subject->snapshot->difference;
    const size_t rows = heatmap->pooling.rows;
    const size_t stride = 1 + difference->missed / MOST_READ;
    size_t *counts = POOL_ARRAY(pool, rows + 1, size_t);
    if (!counts) {
        return;
    }
    for (size_t i = 0; i < difference->missed; i += stride) {
        if (difference->misplaced) {
            counts[pixel_of(heatmap, difference->misplaced[i])]++;
        } else {
            counts[pixel_of(heatmap, difference->red[i].u)]++;
            counts[pixel_of(heatmap, difference->red[i].v)]++;
        }
    }
    const double places = (double)heatmap->matrix.window.rows / (double)rows;
    const bool few = 2 * difference->missed < rows || places <= 2;
    for (size_t y = 0; y < rows; y++) {
        if (counts[y] > 0) {
            inks[y] = few ? ROLE_MISSED
                          : ink_ramp(RAMP_MISSED, sqrt((double)(counts[y] * stride) / places));
        }
    }
}

static void draw_faults(const Heatmap *heatmap, Scene *scene, Legend *keys)
{
    const Viewpoint *viewpoint = &heatmap->subject->viewpoint;
    const Snapshot *snapshot = heatmap->subject->snapshot;
    Ink *inks = add_column(heatmap, scene, 0);
    if (inks && viewpoint_truth(viewpoint, snapshot->instance) && snapshot->difference.missed > 0) {
        mark_errors(heatmap, inks, &scene->pool);
        legend_fill(keys, ROLE_MISSED,
                    snapshot->difference.misplaced ? "misplaced" : "missed edge");
    }
    for (size_t i = 0; inks && i < viewpoint->join_count; i++) {
        const size_t y = pixel_of(heatmap, viewpoint->joins[i].u);
        if (y < heatmap->pooling.rows) {
            inks[y] = ROLE_LOOKED;
        }
    }
    if (viewpoint->join_count > 0) {
        legend_marker(keys, MARKER_RING, ROLE_LOOKED, "weak join");
    }
}

void heatmap_draw_strip(const Heatmap *heatmap, Scene *scene, Legend *keys)
{
    const Stage *stage = &heatmap->subject->snapshot->stage;
    const Answer *answer = &stage->answer;
    const Window window = heatmap->matrix.window;
    const size_t rows = heatmap->pooling.rows;
    Ink *inks = add_column(heatmap, scene, 1);
    for (size_t y = 0; inks && y < rows; y++) {
        const size_t place = window.row + part_middle(y, window.rows, rows);
        if (answer->kind == ANSWER_LABELS) {
            inks[y] = ink_side(answer->sides[answer->order[place]]);
        } else if (is_unfinished_order(stage) && answer_is_placed(answer, place)) {
            inks[y] = ROLE_ACCENT;
        }
    }
    if (answer->kind == ANSWER_LABELS) {
        legend_fill(keys, ROLE_PLUS, "side +1");
        legend_fill(keys, ROLE_MINUS, "side −1");
    } else if (is_unfinished_order(stage)) {
        legend_fill(keys, ROLE_ACCENT, "placed");
    }
    draw_faults(heatmap, scene, keys);
}
