#include "figure/matrix/heatmap_strip.h"

#include "figure/matrix/heatmap_size.h"
#include "figure/subject/groups_legend.h"

// Past so many, boundaries would hide the matrix.
enum { MOST_BOUNDARIES = 200 };

static Ink *add_column(const Heatmap *heatmap, Scene *scene, double index)
{
    const double width = heatmap_strip_width(scene);
    const double x =
        box_right(heatmap->image) + (index + 1) * heatmap_strip_gap(scene) + index * width;
    return scene_image(scene, (Box){x, heatmap->image.y, width, heatmap->image.height}, 1,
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

// A matrix of pairs frames the block on its diagonal. Other heatmaps are ruled above it.
static void draw_boundary(const Heatmap *heatmap, Scene *scene, size_t first, size_t end)
{
    const Window window = heatmap->matrix.window;
    const Box image = heatmap->image;
    const double height = image.height / (double)window.rows;
    const double width = image.width / (double)window.columns;
    const double top = image.y + height * ((double)first - (double)window.row);
    const double left = image.x + width * ((double)first - (double)window.column);
    const double side = (double)(end - first);
    const Pen pen = {.ink = ROLE_TITLE, .weight = LINE_THIN, .fade = 0.15F};
    if (!heatmap->matrix.weights) {
        if (top > image.y && top < box_bottom(image)) {
            const Point from = {image.x, top};
            const Point to = {box_right(image), top};
            scene_rule(scene, from, to, (Pen){.ink = ROLE_BACKGROUND, .weight = LINE_THICK});
            scene_rule(scene, from, to, pen);
        }
        return;
    }
    const Box block = {fmax(left, image.x), fmax(top, image.y),
                       fmin(left + side * width, box_right(image)) - fmax(left, image.x),
                       fmin(top + side * height, box_bottom(image)) - fmax(top, image.y)};
    if (block.width > 2 && block.height > 2) {
        scene_frame(scene, block, pen);
    }
}

static size_t place_of_pixel(const Heatmap *heatmap, size_t y)
{
    const Window window = heatmap->matrix.window;
    return window.row + part_middle(y, window.rows, heatmap->pooling.rows);
}

// Pieces take turns in two greys, as colours would be taken for the known groups'.
static void draw_pieces(const Heatmap *heatmap, Scene *scene, Ink *inks, Legend *keys)
{
    const Answer *answer = &heatmap->subject->snapshot->stage.answer;
    size_t pieces = 0;
    size_t strays = 0;
    size_t clusters = 0;
    size_t y = 0;
    for (OrderPiece piece = answer_piece(answer, 0); piece.length < answer->n;) {
        const size_t end = piece.first + piece.length;
        const bool stray = piece.kind == PIECE_STRAY;
        strays += stray;
        pieces += !stray;
        clusters += piece.kind == PIECE_CLUSTER;
        for (; y < heatmap->pooling.rows && place_of_pixel(heatmap, y) < end; y++) {
            inks[y] = stray ? ROLE_WARNING : pieces % 2 ? ROLE_TEXT : ROLE_FRAME;
        }
        if (!scene->medium.cells && pieces <= MOST_BOUNDARIES && (!stray || strays == 1) &&
            !heatmap_is_picture(heatmap)) {
            draw_boundary(heatmap, scene, piece.first, end);
        }
        if (end == answer->n) {
            break;
        }
        piece = answer_piece(answer, end);
    }
    if (pieces > 1) {
        legend_fill(keys, ROLE_TEXT, "%zu %s", pieces, clusters == pieces ? "clusters" : "pieces");
    }
    if (strays > 0) {
        legend_fill(keys, ROLE_WARNING, "%zu stray%s", strays, text_plural(strays));
    }
}

// Beside known groups, found ones take turns in two greys, so that a colour has one meaning.
static void draw_communities(const Heatmap *heatmap, Scene *scene, Ink *inks, Legend *keys)
{
    const Answer *answer = &heatmap->subject->snapshot->stage.answer;
    for (size_t y = 0; y < heatmap->pooling.rows; y++) {
        const Label label = answer_label(answer, answer->order[place_of_pixel(heatmap, y)]);
        inks[y] = !heatmap->groups || !label ? ink_label(label)
                  : label % 2                ? ROLE_TEXT
                                             : ROLE_FRAME;
    }
    size_t count = 0;
    for (size_t first = 0, end = 1; first < answer->n && count < MOST_BOUNDARIES; first = end++) {
        const Label label = answer_label(answer, answer->order[first]);
        while (end < answer->n && answer_label(answer, answer->order[end]) == label) {
            end++;
        }
        count += label != 0;
        if (!scene->medium.cells && end - first < answer->n &&
            (label || !heatmap->matrix.weights)) {
            draw_boundary(heatmap, scene, first, end);
        }
    }
    if (answer->labels) {
        legend_fill(keys, heatmap->groups ? ROLE_TEXT : ink_group(0), "%zu communit%s",
                    answer->group_count, answer->group_count == 1 ? "y" : "ies");
    } else {
        legend_fill(keys, heatmap->groups ? ROLE_TEXT : ROLE_PLUS, "side +1");
        legend_fill(keys, heatmap->groups ? ROLE_FRAME : ROLE_MINUS, "side −1");
    }
}

void heatmap_draw_strips(const Heatmap *heatmap, Scene *scene, Legend *keys)
{
    const Stage *stage = &heatmap->subject->snapshot->stage;
    Ink *inks = add_column(heatmap, scene, 1);
    if (!inks) {
        return;
    }
    if (stage->answer.kind == ANSWER_LABELS) {
        draw_communities(heatmap, scene, inks, keys);
    } else if (is_unfinished_order(stage)) {
        for (size_t y = 0; y < heatmap->pooling.rows; y++) {
            inks[y] = answer_is_placed(&stage->answer, place_of_pixel(heatmap, y))
                          ? ROLE_ACCENT
                          : ROLE_BACKGROUND;
        }
        legend_fill(keys, ROLE_ACCENT, "placed");
    } else if (stage->answer.kind == ANSWER_ORDER) {
        draw_pieces(heatmap, scene, inks, keys);
    }
    draw_faults(heatmap, scene, keys);
}

void heatmap_draw_groups(const Heatmap *heatmap, Scene *scene)
{
    const Matrix *matrix = &heatmap->matrix;
    const Window window = matrix->window;
    const Box image = heatmap->image;
    const double gap = heatmap_strip_gap(scene);
    for (int below = 0; below < 2; below++) {
        const double depth = heatmap_groups_depth(heatmap, scene, below);
        const size_t count = below ? heatmap->pooling.columns : heatmap->pooling.rows;
        const Box box = below ? (Box){image.x, box_bottom(image) + gap, image.width, depth - gap}
                              : (Box){image.x - depth, image.y, depth - gap, image.height};
        Ink *inks =
            depth > 0 ? scene_image(scene, box, below ? count : 1, below ? 1 : count) : NULL;
        for (size_t i = 0; inks && i < count; i++) {
            const size_t place =
                (below ? window.column : window.row) + part_middle(i, window.rows, count);
            inks[i] = groups_ink(heatmap->groups,
                                 heatmap->groups->labels[order_at(matrix->row_order, place)]);
        }
    }
}
