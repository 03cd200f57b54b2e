#include "figure/spins/tiles.h"

#include "figure/subject/hit.h"
#include "figure/subject/parts.h"

Grouping tiles_group(const Subject *subject, Pool *pool)
{
    const size_t n = subject->snapshot->instance->problem.n;
    const Answer *truth = viewpoint_truth(&subject->viewpoint, subject->snapshot->instance);
    Vertex *order = truth ? POOL_ARRAY(pool, n + 1, Vertex) : NULL;
    if (!order) {
        return (Grouping){.count = 1, .first = {0, n}};
    }
    static const int sides[] = {1, -1, 0};
    Grouping grouping = {.order = order, .by_truth = true};
    size_t place = 0;
    for (size_t i = 0; i < COUNT_OF(sides) && place < n; i++) {
        for (Vertex v = 0; v < n; v++) {
            order[place] = v;
            place += truth->sides[v] == sides[i];
        }
        if (place > grouping.first[grouping.count]) {
            grouping.true_side[grouping.count++] = sides[i];
            grouping.first[grouping.count] = place;
        }
    }
    return grouping;
}

Ink tiles_blend(const int8_t *spins, const Vertex *order, size_t first, size_t end)
{
    enum { MOST_READ = 32 };
    int sum = 0;
    int count = 0;
    for (size_t place = first; place < end; place += 1 + (end - first) / MOST_READ) {
        const int spin = spins[order_at(order, place)];
        sum += spin;
        count += spin != 0;
    }
    return sum == count || sum == -count ? ink_side(sum)
                                         : ink_ramp(RAMP_SIDES, 0.5 + 0.5 * sum / count);
}

static size_t block_columns(const SpinTiles *tiling, size_t group)
{
    const size_t size = tiling->grouping.first[group + 1] - tiling->grouping.first[group];
    const size_t column = tiling->rows * tiling->stride;
    return (size + column - 1) / column;
}

static double tiling_width(const SpinTiles *tiling, double gap)
{
    double width = -gap;
    for (size_t group = 0; group < tiling->grouping.count; group++) {
        width += gap + tiling->side * (double)block_columns(tiling, group);
    }
    return width;
}

// The largest tiles that fit, or else the fewest vertices to a tile. False if there is no room.
static bool fit_tiles(SpinTiles *tiling, const Scene *scene, Box box)
{
    const double gap = 2 * scene->medium.letter;
    const double smallest = scene->medium.cells ? 1 : 2;
    const size_t n = tiling->grouping.first[tiling->grouping.count];
    if (box.height < smallest || box.width < 3 * (smallest + gap)) {
        return false;
    }
    const double largest = fmin(sqrt(box.width * box.height / (double)n), 3 * scene->medium.line);
    tiling->side = fmax(smallest, floor(fmin(largest, box.height)));
    tiling->stride = (size_t)fmax(1, smallest * smallest / (largest * largest));
    for (;;) {
        tiling->rows = (size_t)(box.height / tiling->side);
        if (tiling_width(tiling, gap) <= box.width) {
            break;
        }
        tiling->stride += tiling->side > smallest ? 0 : 1 + tiling->stride / 16;
        tiling->side = fmax(smallest, tiling->side - 1);
    }
    // Spare width makes the blocks squarer, not thin and tall.
    const size_t square =
        (size_t)ceil(sqrt((double)n / (double)(tiling->stride * tiling->grouping.count)));
    while (tiling->rows > square) {
        tiling->rows--;
        if (tiling_width(tiling, gap) > box.width) {
            tiling->rows++;
            break;
        }
    }
    const double height = tiling->side * (double)tiling->rows;
    Box at = scene_snap(scene, (Box){box.x + floor((box.width - tiling_width(tiling, gap)) / 2),
                                     box.y + 2 * floor((box.height - height) / 4), 0, 0});
    for (size_t group = 0; group < tiling->grouping.count; group++) {
        tiling->blocks[group] =
            (Box){at.x, at.y, tiling->side * (double)block_columns(tiling, group), height};
        at.x = box_right(tiling->blocks[group]) + gap;
    }
    return true;
}

static Box tile_box(const SpinTiles *tiling, const Scene *scene, size_t group, size_t place)
{
    const size_t tile = (place - tiling->grouping.first[group]) / tiling->stride;
    const size_t columns = block_columns(tiling, group);
    const size_t row = tile / columns;
    const double side = tiling->side;
    const double gap = side < (scene->medium.cells ? 3 : 6) ? 0 : ceil(side / 14);
    return (Box){tiling->blocks[group].x + side * (double)(tile % columns),
                 tiling->blocks[group].y + side * (double)row, side - gap, side - gap};
}

// Groups keep the input's order, so a vertex is found by bisection.
static Box tile_of(const SpinTiles *tiling, const Scene *scene, Vertex v)
{
    const Grouping *grouping = &tiling->grouping;
    size_t group = 0;
    while (grouping->by_truth &&
           grouping->true_side[group] != tiling->subject->snapshot->instance->truth.sides[v]) {
        group++;
    }
    size_t low = grouping->first[group];
    size_t high = grouping->first[group + 1] - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (order_at(grouping->order, middle) < v) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return tile_box(tiling, scene, group, low);
}

static void draw_block(Scene *scene, const SpinTiles *tiling, size_t group, const int8_t *spins)
{
    const Grouping *grouping = &tiling->grouping;
    const Box block = tiling->blocks[group];
    const size_t first = grouping->first[group];
    const size_t end = grouping->first[group + 1];
    const size_t columns = block_columns(tiling, group);
    const bool apart = tile_box(tiling, scene, group, first).width < tiling->side;
    Ink *inks = apart ? NULL : scene_image(scene, block, columns, tiling->rows);
    for (size_t place = first; place < end; place += tiling->stride) {
        const size_t last = place + tiling->stride < end ? place + tiling->stride : end;
        const Ink ink = tiles_blend(spins, grouping->order, place, last);
        if (inks) {
            *inks++ = ink;
        } else {
            scene_fill(scene, tile_box(tiling, scene, group, place), (Pen){.ink = ink});
        }
    }
    if (grouping->by_truth) {
        const int side = grouping->true_side[group];
        const Font font = {.ink = ROLE_MUTED, .room = block.width + scene->medium.letter};
        const bool brief = font.room < 12 * scene->medium.letter;
        scene_text(scene, (Point){block.x, block.y - 0.6 * scene->medium.line}, font, "%s%s",
                   brief  ? ""
                   : side ? "true side "
                          : "side unknown",
                   side > 0   ? "A"
                   : side < 0 ? "B"
                   : brief    ? "?"
                              : "");
    }
    scene_target(scene, (Target){.kind = TARGET_STRIP,
                                 .box = block,
                                 .window = {end - first, first, tiling->rows, columns},
                                 .order = grouping->order,
                                 .stride = tiling->stride});
}

static void draw_names(Scene *scene, const SpinTiles *tiling, const int8_t *spins)
{
    const Names *names = &tiling->subject->snapshot->instance->names;
    Font font = {.align = ALIGN_CENTRE, .size = TEXT_SMALL};
    const double widest = scene_text_width(scene, font, subject_widest_name(tiling->subject));
    if (scene->medium.cells || widest > 0.8 * tiling->side ||
        tiling->side < 0.8 * scene->medium.line) {
        return;
    }
    for (Vertex v = 0; v < names->count; v++) {
        font.ink = spins[v] > 0 ? ROLE_ON_PLUS : ROLE_ON_MINUS;
        scene_text(scene, box_centre(tile_of(tiling, scene, v)), font, "%s", names_at(names, v));
    }
}

// A page outlines the tile. A terminal paints it: all of it for a thick mark, or else a part.
void tiles_mark(Scene *scene, const SpinTiles *tiling, Vertex v, Ink ink, LineWidth weight)
{
    if (v == NO_VERTEX) {
        return;
    }
    const Box tile = tile_of(tiling, scene, v);
    if (scene->medium.cells) {
        const Box middle = tile.width >= 3 ? box_inset(tile, 1, 1) : (Box){tile.x, tile.y, 1, 1};
        scene_fill(scene, weight == LINE_THICK ? tile : middle, (Pen){.ink = ink});
    } else if (tile.width >= 0.5 * scene->medium.line) {
        const double inset = floor(medium_pen_width(&scene->medium, weight) / 2);
        scene_frame(scene, box_inset(tile, inset, inset), (Pen){.ink = ink, .weight = weight});
    } else {
        const double size = fmax(tile.width, 0.25 * scene->medium.line) +
                            (weight == LINE_THICK) * 0.1 * scene->medium.line;
        scene_spot(scene, box_centre(tile), size, ink);
    }
}

bool tiles_draw(Scene *scene, Box box, const Subject *subject, const int8_t *spins,
                SpinTiles *tiling)
{
    *tiling = (SpinTiles){.subject = subject, .grouping = tiles_group(subject, &scene->pool)};
    box_cut_top(&box, tiling->grouping.by_truth ? scene_lines(scene, 1.3) : 0);
    if (!fit_tiles(tiling, scene, box)) {
        return false;
    }
    for (size_t group = 0; group < tiling->grouping.count; group++) {
        draw_block(scene, tiling, group, spins);
    }
    draw_names(scene, tiling, spins);
    return true;
}
