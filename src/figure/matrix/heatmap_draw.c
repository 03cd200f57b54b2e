// The pixels of a heatmap, and the marks on them.
#include "figure/matrix/heatmap_axes.h"
#include "figure/matrix/heatmap_strip.h"
#include "figure/subject/hit.h"

static bool in_window(Window window, size_t row, size_t column)
{
    return row - window.row < window.rows && column - window.column < window.columns;
}

static Ink *pixel_at(const Heatmap *heatmap, Ink *inks, size_t row, size_t column)
{
    const Window window = heatmap->matrix.window;
    const Pooling pooling = heatmap->pooling;
    return &inks[part_holding(row - window.row, window.rows, pooling.rows) * pooling.columns +
                 part_holding(column - window.column, window.columns, pooling.columns)];
}

static Ink on_ramp(Ink ink, Ramp ramp)
{
    return ink < RAMP_LEVELS ? ink : ink_ramp(ramp, ink_level(ink));
}

static void fade_unplaced(const Heatmap *heatmap, Ink *inks, Pool *pool)
{
    const Answer *answer = &heatmap->subject->snapshot->stage.answer;
    const Window window = heatmap->matrix.window;
    const Pooling pooling = heatmap->pooling;
    bool *placed = POOL_ARRAY(pool, pooling.columns, bool);
    for (size_t x = 0; placed && x < pooling.columns; x++) {
        placed[x] = !heatmap->matrix.weights ||
                    answer_is_placed(answer, window.column +
                                                 part_middle(x, window.columns, pooling.columns));
    }
    for (size_t y = 0; placed && y < pooling.rows; y++) {
        const bool row_placed =
            answer_is_placed(answer, window.row + part_middle(y, window.rows, pooling.rows));
        for (size_t x = 0; x < pooling.columns; x++, inks++) {
            *inks = row_placed && placed[x] ? *inks : on_ramp(*inks, RAMP_FADED);
        }
    }
}

static Box at_least(Box box, double side)
{
    return box_inset(box, fmin(0, (box.width - side) / 2), fmin(0, (box.height - side) / 2));
}

// A page dots each cell. A terminal tints it, which keeps its weight readable.
static void mark_looked_at(const Heatmap *heatmap, Scene *scene, Ink *inks, Legend *keys)
{
    const Move *move = snapshot_live_move(heatmap->subject->snapshot);
    const Matrix *matrix = &heatmap->matrix;
    if (!move || !matrix->weights || move->cell_count == 0) {
        return;
    }
    for (size_t i = 0; i < 2 * move->cell_count; i++) {
        const Pair pair = move->cells[i / 2];
        const size_t row = order_at(matrix->row_place, i % 2 ? pair.u : pair.v);
        const size_t column = order_at(matrix->row_place, i % 2 ? pair.v : pair.u);
        if (!in_window(matrix->window, row, column)) {
            continue;
        }
        if (scene->medium.cells) {
            Ink *ink = pixel_at(heatmap, inks, row, column);
            *ink = on_ramp(*ink, RAMP_LOOKED);
        } else {
            const Box cell = heatmap_cell(heatmap, row, column);
            const double size =
                fmax(fmin(0.55 * cell.width, 0.6 * scene->medium.line), 0.2 * scene->medium.line);
            scene_spot(scene, box_centre(cell), size, ROLE_LOOKED);
        }
    }
    legend_marker(keys, MARKER_DISC, ROLE_LOOKED, "looked at");
}

// Four bars around the cell's pixels, which keep their colour.
static void draw_reticle(Scene *scene, Box image, Box cell)
{
    const double x = cell.width < 1 ? floor(cell.x + 1e-9) : ceil(cell.x - 0.5);
    const double y = cell.height < 1 ? floor(cell.y + 1e-9) : ceil(cell.y - 0.5);
    const double width = fmax(1, ceil(box_right(cell) - 0.5) - x);
    const double height = fmax(1, ceil(box_bottom(cell) - 0.5) - y);
    const Box bars[] = {{x, y - 1, width, 1},
                        {x, y + height, width, 1},
                        {x - 1, y, 1, height},
                        {x + width, y, 1, height}};
    for (size_t i = 0; i < COUNT_OF(bars); i++) {
        if (box_holds(image, box_centre(bars[i]))) {
            scene_fill(scene, bars[i], (Pen){.ink = ROLE_CURSOR});
        }
    }
}

static void mark_cursor(const Heatmap *heatmap, Scene *scene)
{
    size_t row;
    size_t column;
    if (!heatmap_cursor(heatmap, &row, &column) ||
        !in_window(heatmap->matrix.window, row, column)) {
        return;
    }
    const Box image = heatmap->image;
    const Box cell = heatmap_cell(heatmap, row, column);
    const Point at = box_centre(cell);
    if (scene->medium.cells) {
        draw_reticle(scene, image, cell);
        return;
    }
    const Box box = at_least(cell, scene->medium.line / 3);
    const Pen guide = {.ink = ROLE_CURSOR, .weight = LINE_HAIR, .fade = 0.4F};
    scene_rule(scene, (Point){image.x, at.y}, (Point){box.x, at.y}, guide);
    scene_rule(scene, (Point){at.x, box_bottom(box)}, (Point){at.x, box_bottom(image)}, guide);
    scene_frame(scene, box, (Pen){.ink = ROLE_CURSOR, .weight = LINE_MEDIUM});
}

// The selected block: its square on the diagonal, or in a table its rows.
static void mark_block(const Heatmap *heatmap, Scene *scene, Legend *keys)
{
    const Viewpoint *viewpoint = &heatmap->subject->viewpoint;
    const Window window = heatmap->matrix.window;
    const Box image = heatmap->image;
    const double first = (double)viewpoint->block_first,
                 end = first + (double)viewpoint->block_length;
    const double height = image.height / (double)window.rows,
                 width = image.width / (double)window.columns;
    const bool square = heatmap->matrix.weights != NULL;
    const double top = fmax(0, (first - (double)window.row) * height);
    const double bottom = fmin(image.height, (end - (double)window.row) * height);
    const double left = square ? fmax(0, (first - (double)window.column) * width) : 0;
    const double right =
        square ? fmin(image.width, (end - (double)window.column) * width) : image.width;
    if (top >= bottom || left >= right) {
        return;
    }
    const Box block = {image.x + left, image.y + top, right - left, bottom - top};
    if (scene->medium.cells) {
        const double x = floor(block.x), y = floor(block.y);
        const double across = ceil(box_right(block)) - x, down = ceil(box_bottom(block)) - y;
        const Box sides[] = {{x, y, across, 1},
                             {x, y + down - 1, across, 1},
                             {x, y, 1, down},
                             {x + across - 1, y, 1, down}};
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            scene_fill(scene, sides[i], (Pen){.ink = ROLE_LOOKED});
        }
    } else {
        scene_frame(scene, at_least(block, scene->medium.line / 3),
                    (Pen){.ink = ROLE_LOOKED, .weight = LINE_MEDIUM});
    }
    legend_fill(keys, ROLE_LOOKED, "%zu selected", viewpoint->block_length);
}

// A join lies on the diagonal, at the corner between its two vertices.
static void mark_joins(const Heatmap *heatmap, Scene *scene)
{
    const Viewpoint *viewpoint = &heatmap->subject->viewpoint;
    const Vertex *place = heatmap->matrix.row_place;
    for (size_t i = 0; i < viewpoint->join_count; i++) {
        const size_t u = place[viewpoint->joins[i].u];
        const size_t v = place[viewpoint->joins[i].v];
        const size_t later = u == v + 1 || (u == 0 && v != 1) ? u : v;
        if (heatmap->matrix.weights && in_window(heatmap->matrix.window, later, later)) {
            const Box cell = heatmap_cell(heatmap, later, later);
            scene_marker(scene, (Point){cell.x, cell.y}, MARKER_RING, 0.7 * scene->medium.line,
                         ROLE_LOOKED);
        }
    }
}

// A vertex has no weight with itself, unless the file gave one, or the weights are distances.
static void paint_diagonal(const Heatmap *heatmap, const Scale *scale, Ink *inks)
{
    const Instance *instance = heatmap_instance(heatmap);
    const Matrix *matrix = &heatmap->matrix;
    const Window window = matrix->window;
    const bool own = matrix->weights == &instance->observed;
    for (size_t y = 0; y < heatmap->pooling.rows; y++) {
        const size_t first = part_start(y, window.rows, heatmap->pooling.rows);
        const size_t place = window.row + first;
        if (part_start(y + 1, window.rows, heatmap->pooling.rows) == first + 1 &&
            in_window(window, place, place)) {
            float level = own && instance->converted ? instance->far
                          : own && instance->diagonal
                              ? instance->diagonal[order_at(matrix->row_order, place)]
                              : 0;
            const bool given = level != 0;
            scale_apply(scale, &level, 1);
            *pixel_at(heatmap, inks, place, place) = given ? scale_ink(scale, level) : ROLE_FRAME;
        }
    }
}

static Ink ink_of_pixel(const float *pixel, size_t channels)
{
    return channels == 1 || isnan(*pixel)
               ? ink_ramp(RAMP_GREY, *pixel / 255)
               : ink_colour(pixel[0] / 255, pixel[1] / 255, pixel[2] / 255);
}

// A pixel takes the cell in its middle. The mean of several words is none of them, and that of a
// picture's shreds is a blank grey.
static void paint_samples(const Heatmap *heatmap, Ink *inks)
{
    const Matrix *matrix = &heatmap->matrix;
    const DataTable *table = matrix->table;
    const Window window = matrix->window;
    const Pooling pooling = heatmap->pooling;
    const size_t first = heatmap->groups ? heatmap->groups->names.count : 0;
    for (size_t y = 0; y < pooling.rows; y++) {
        const Vertex row =
            order_at(matrix->row_order, window.row + part_middle(y, window.rows, pooling.rows));
        for (size_t x = 0; x < pooling.columns; x++) {
            const size_t place = window.column + part_middle(x, window.columns, pooling.columns);
            const float *cell = data_table_cell(table, row, order_at(matrix->column_order, place));
            *inks++ = table->picture ? ink_of_pixel(cell, table->channels)
                      : isnan(*cell) ? ROLE_MISSING
                                     : ink_group_shade(first + (size_t)*cell, 1);
        }
    }
}

static void paint_picture(const Heatmap *heatmap, Ink *inks, Pool *pool)
{
    Matrix matrix = heatmap->matrix;
    float *means[3] = {0};
    for (; matrix.channel < matrix.table->channels; matrix.channel++) {
        means[matrix.channel] = pooling_means(&matrix, heatmap->pooling, pool);
    }
    for (size_t i = 0; !pool->failed && i < heatmap->pooling.rows * heatmap->pooling.columns; i++) {
        float pixel[COUNT_OF(means)] = {0};
        for (size_t channel = 0; channel < COUNT_OF(means) && means[channel]; channel++) {
            pixel[channel] = means[channel][i];
        }
        inks[i] = ink_of_pixel(pixel, matrix.table->channels);
    }
    for (size_t i = 0; i < COUNT_OF(means); i++) {
        pool_release(pool, means[i]);
    }
}

static void paint_levels(const Heatmap *heatmap, const Scale *scale, Ink *inks, Pool *pool)
{
    const size_t count = heatmap->pooling.rows * heatmap->pooling.columns;
    float *levels = pooling_means(&heatmap->matrix, heatmap->pooling, pool);
    if (!levels) {
        return;
    }
    scale_apply(scale, levels, count);
    for (size_t i = 0; i < count; i++) {
        inks[i] =
            heatmap->matrix.votes ? ink_ramp(RAMP_SIDES, levels[i]) : scale_ink(scale, levels[i]);
    }
    pool_release(pool, levels);
    if (heatmap->matrix.weights) {
        paint_diagonal(heatmap, scale, inks);
    }
}

// Lines between a table's cells, once they are large enough to be counted.
static void draw_grid(const Heatmap *heatmap, Scene *scene)
{
    const Window window = heatmap->matrix.window;
    const Box image = heatmap->image;
    const Box cell = heatmap_cell(heatmap, window.row, window.column);
    if (scene->medium.cells || fmin(cell.width, cell.height) < 0.7 * scene->medium.line) {
        return;
    }
    const Pen pen = {.ink = ROLE_BACKGROUND, .weight = LINE_HAIR};
    for (size_t i = 1; i < window.rows; i++) {
        const double y = image.y + (double)i * cell.height;
        scene_rule(scene, (Point){image.x, y}, (Point){box_right(image), y}, pen);
    }
    for (size_t i = 1; i < window.columns; i++) {
        const double x = image.x + (double)i * cell.width;
        scene_rule(scene, (Point){x, image.y}, (Point){x, box_bottom(image)}, pen);
    }
}

void heatmap_draw(const Heatmap *heatmap, Scene *scene, const Scale *scale, Legend *keys)
{
    const Pooling pooling = heatmap->pooling;
    Ink *inks = scene_image(scene, heatmap->image, pooling.columns, pooling.rows);
    if (!inks) {
        return;
    }
    const bool picture = heatmap_is_picture(heatmap);
    if (picture && (heatmap->reordered || !instance_truth(heatmap_instance(heatmap)))) {
        paint_picture(heatmap, inks, &scene->pool);
    } else if (picture || (heatmap->matrix.table && heatmap->matrix.table->codes.count > 0)) {
        paint_samples(heatmap, inks);
    } else {
        paint_levels(heatmap, scale, inks, &scene->pool);
    }
    bool has_missing = false;
    for (size_t i = 0; i < pooling.rows * pooling.columns; i++) {
        has_missing |= inks[i] == ROLE_MISSING;
    }
    if (heatmap->reordered && !picture && is_unfinished_order(&heatmap->subject->snapshot->stage)) {
        fade_unplaced(heatmap, inks, &scene->pool);
    }
    if (heatmap->matrix.table && !picture) {
        draw_grid(heatmap, scene);
    }
    mark_looked_at(heatmap, scene, inks, keys);
    heatmap_draw_groups(heatmap, scene);
    if (heatmap->reordered) {
        heatmap_draw_strips(heatmap, scene, keys);
        mark_joins(heatmap, scene);
        mark_block(heatmap, scene, keys);
    }
    if (has_missing) {
        legend_fill(keys, ROLE_MISSING, heatmap->matrix.votes ? "absent" : "missing");
    }
    heatmap_draw_axes(heatmap, scene);
    mark_cursor(heatmap, scene);
    scene_target(scene, (Target){.kind = heatmap->reordered ? TARGET_REORDERED : TARGET_OBSERVED,
                                 .box = heatmap->image,
                                 .window = heatmap->matrix.window,
                                 .order = heatmap->column_place});
}
