#include "figure/spins/tiles.h"

#include <string.h>

#include "figure/subject/hit.h"
#include "figure/subject/parts.h"

// With more groups than this, the blocks run on as one.
enum { MOST_BLOCKS = 48, MOST_SHELVES = 6 };

Grouping tiles_group(const Subject *subject, Pool *pool)
{
    const Stage *stage = &subject->snapshot->stage;
    const size_t n = stage->answer.n;
    const Answer *truth = viewpoint_truth(&subject->viewpoint, subject->snapshot->instance);
    const Answer *by = truth                                         ? truth
                       : stage->beliefs && stage->status == RUN_DONE ? &stage->answer
                                                                     : NULL;
    size_t *first = POOL_ARRAY(pool, (by ? by->group_count : 0) + 2, size_t);
    Vertex *order = by ? POOL_ARRAY(pool, n, Vertex) : NULL;
    const Partition partition = by ? answer_partition(by, pool) : (Partition){0};
    if (pool->failed) {
        return (Grouping){0};
    }
    first[1] = n;
    if (by) {
        partition_sort(partition, n, order, first);
    }
    return (Grouping){by, order, partition.group_count + 1, first, truth != NULL};
}

static Belief belief_at(TileSource source, Vertex v)
{
    if (source.spins) {
        return (Belief){(Label)(source.spins[v] + 3 * (source.spins[v] < 0)), 1};
    }
    return source.beliefs ? (Belief){source.beliefs[v].group, fminf(source.beliefs[v].chance, 1)}
                          : (Belief){source.labels[v], 1};
}

// The commonest group is found by Boyer and Moore's vote, and fades to grey where it is no likelier
// than any other.
Ink tiles_blend(TileSource source, const Vertex *order, size_t first, size_t end)
{
    enum { MOST_READ = 32 };
    Belief read[MOST_READ];
    size_t count = 0;
    Label leader = 0;
    for (size_t place = first, lead = 0; place < end; place += 1 + (end - first) / MOST_READ) {
        read[count] = belief_at(source, order_at(order, place));
        if (read[count].group) {
            leader = lead ? leader : read[count].group;
            lead = read[count++].group == leader ? lead + 1 : lead - 1;
        }
    }
    const double others = fmax(1, (double)source.group_count - 1);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += read[i].group == leader ? read[i].chance : (1 - read[i].chance) / others;
    }
    const double strength = count ? (sum / (double)count * (others + 1) - 1) / others : 1;
    if (strength > 0.999) {
        return ink_label(leader);
    }
    return source.group_count > 2 ? ink_group_shade(leader - 1, strength)
                                  : ink_ramp(RAMP_SIDES, 0.5 + 0.5 * label_side(leader) * strength);
}

static size_t block_columns(const SpinTiles *tiling, size_t group)
{
    const size_t size = tiling->grouping.first[group + 1] - tiling->grouping.first[group];
    const size_t column = tiling->rows * tiling->stride;
    return (size + column - 1) / column;
}

static double heading_height(const SpinTiles *tiling, const Scene *scene)
{
    return tiling->grouping.by && tiling->grouping.count > 1 ? scene_lines(scene, 1.3) : 0;
}

// Places the blocks from the origin, and returns the width and the height that they take.
static Box shelve_blocks(const SpinTiles *tiling, const Scene *scene, double width)
{
    const double gap = (tiling->grouping.count > 4 ? 1 : 2) * scene->medium.letter;
    const double height = tiling->side * (double)tiling->rows;
    const double pitch = 2 * ceil((height + heading_height(tiling, scene)) / 2);
    Box taken = {0};
    Point at = {0, heading_height(tiling, scene)};
    for (size_t group = 0; group < tiling->grouping.count; group++) {
        const double own = tiling->side * (double)block_columns(tiling, group);
        if (own > 0 && at.x > 0 && at.x + own > width) {
            at = (Point){0, at.y + pitch};
        }
        tiling->blocks[group] = (Box){at.x, at.y, own, height};
        taken = (Box){0, 0, fmax(taken.width, own > 0 ? at.x + own : 0), at.y + height};
        at.x += own > 0 ? own + ceil(gap) : 0;
    }
    return taken;
}

static bool blocks_fit(const SpinTiles *tiling, const Scene *scene, Box box, size_t shelves)
{
    const Box taken = shelve_blocks(tiling, scene, shelves > 1 ? box.width : INFINITY);
    return taken.width <= box.width && taken.height <= box.height;
}

// Sets the rows so that the blocks fit at the present size, if they can.
static bool choose_rows(SpinTiles *tiling, const Scene *scene, Box box)
{
    const size_t n = tiling->grouping.first[tiling->grouping.count];
    const size_t groups = tiling->grouping.count > 1 ? tiling->grouping.count - 1 : 1;
    const size_t square = (size_t)ceil(sqrt((double)n / (double)(tiling->stride * groups)));
    for (size_t shelves = 1; shelves <= (groups > 2 ? MOST_SHELVES : 1); shelves++) {
        const double room =
            box.height / (double)shelves - heading_height(tiling, scene) - (shelves > 1);
        tiling->rows = (size_t)fmax(0, room / tiling->side);
        if (tiling->rows > 0 && blocks_fit(tiling, scene, box, shelves)) {
            // Spare width makes the blocks squarer, not thin and tall.
            do {
                tiling->rows--;
            } while (tiling->rows >= square && blocks_fit(tiling, scene, box, shelves));
            tiling->rows++;
            return true;
        }
    }
    return false;
}

// The largest tiles that fit, or else the fewest vertices to a tile. False if there is no room.
static bool fit_tiles(SpinTiles *tiling, const Scene *scene, Box box)
{
    const double smallest = scene->medium.cells ? 1 : 2;
    const size_t n = tiling->grouping.first[tiling->grouping.count];
    if (box.height < smallest || box.width < smallest) {
        return false;
    }
    const double largest = fmin(sqrt(box.width * box.height / (double)n), 3 * scene->medium.line);
    tiling->side = fmax(smallest, floor(fmin(largest, box.height)));
    tiling->stride = (size_t)fmax(1, smallest * smallest / (largest * largest));
    while (!choose_rows(tiling, scene, box)) {
        if (tiling->stride > n) {
            return false;
        }
        tiling->stride += tiling->side > smallest ? 0 : 1 + tiling->stride / 16;
        tiling->side = fmax(smallest, tiling->side - 1);
    }
    const Box taken = shelve_blocks(tiling, scene, box.width);
    const Box at =
        scene_snap(scene, (Box){box.x + floor((box.width - taken.width) / 2),
                                box.y + 2 * floor((box.height - taken.height) / 4), 0, 0});
    for (size_t group = 0; group < tiling->grouping.count; group++) {
        tiling->blocks[group].x += at.x;
        tiling->blocks[group].y += at.y;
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

// Sorts as partition_sort() does.
static uint64_t sort_key(const Grouping *grouping, Vertex v)
{
    return (uint64_t)(grouping->by ? answer_label(grouping->by, v) - 1 : 0) << 32 | v;
}

static Box tile_of(const SpinTiles *tiling, const Scene *scene, Vertex v)
{
    const Grouping *grouping = &tiling->grouping;
    size_t low = 0;
    for (size_t high = grouping->first[grouping->count] - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        if (sort_key(grouping, order_at(grouping->order, middle)) < sort_key(grouping, v)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    size_t group = 0;
    while (grouping->first[group + 1] <= low) {
        group++;
    }
    return tile_box(tiling, scene, group, low);
}

// The longest form of its name that fits.
static void name_block(Scene *scene, const Grouping *grouping, size_t group, Box block)
{
    const Answer *by = grouping->by;
    const char *kind = grouping->by_truth ? (by->sides ? "true side " : "true group ")
                       : by->sides        ? "side "
                                          : "group ";
    char brief[24];
    char full[LIMIT_NAME_BYTES + 24];
    if (group == by->group_count) {
        TEXT_FORMAT(brief, "?");
    } else if (by->sides) {
        TEXT_FORMAT(brief, "%s", grouping->by_truth ? (group ? "B" : "A") : group ? "-1" : "+1");
    } else {
        TEXT_FORMAT(brief, "%zu", group + 1);
    }
    const char *given =
        by->group_names && group < by->group_count ? names_at(by->group_names, (Vertex)group) : "";
    const bool wordy = given[strspn(given, "+-0123456789")] != '\0';
    if (*given && by->labels) {
        TEXT_FORMAT(brief, "%s",
                    wordy && strpbrk(given, "0123456789") ? strpbrk(given, "0123456789") : given);
    }
    TEXT_FORMAT(full, "%s%s", wordy || *brief == '?' ? "" : kind,
                wordy           ? given
                : *brief == '?' ? "unknown"
                                : brief);
    const Font font = {.ink = ROLE_MUTED, .room = block.width + 0.5 * scene->medium.letter};
    const bool fits = scene_text_width(scene, (Font){0}, full) <= font.room;
    scene_text(scene, (Point){block.x, block.y - 0.6 * scene->medium.line}, font, "%s",
               fits ? full : brief);
}

static void draw_block(Scene *scene, const SpinTiles *tiling, size_t group, TileSource source)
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
        const Ink ink = tiles_blend(source, grouping->order, place, last);
        if (inks) {
            *inks++ = ink;
        } else {
            scene_fill(scene, tile_box(tiling, scene, group, place), (Pen){.ink = ink});
        }
    }
    if (heading_height(tiling, scene) > 0) {
        name_block(scene, grouping, group, block);
    }
    scene_target(scene, (Target){.kind = TARGET_STRIP,
                                 .box = block,
                                 .window = {end - first, first, tiling->rows, columns},
                                 .order = grouping->order,
                                 .stride = tiling->stride});
}

static void draw_names(Scene *scene, const SpinTiles *tiling, TileSource source)
{
    const Names *names = &tiling->subject->snapshot->instance->names;
    Font font = {.align = ALIGN_CENTRE, .size = TEXT_SMALL};
    const double widest = scene_text_width(scene, font, subject_widest_name(tiling->subject));
    if (scene->medium.cells || widest > 0.8 * tiling->side ||
        tiling->side < 0.8 * scene->medium.line) {
        return;
    }
    for (Vertex v = 0; v < names->count; v++) {
        const Belief belief = belief_at(source, v);
        font.ink =
            belief.group && !(belief.chance < 0.8) ? ink_on_group(belief.group - 1) : ROLE_TITLE;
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

bool tiles_draw(Scene *scene, Box box, const Subject *subject, TileSource source, SpinTiles *tiling)
{
    *tiling = (SpinTiles){.subject = subject, .grouping = tiles_group(subject, &scene->pool)};
    Grouping *grouping = &tiling->grouping;
    tiling->blocks = POOL_ARRAY(&scene->pool, grouping->count, Box);
    size_t *whole = POOL_ARRAY(&scene->pool, 2, size_t);
    if (scene->pool.failed) {
        return false;
    }
    if (grouping->count > MOST_BLOCKS || !fit_tiles(tiling, scene, box)) {
        whole[1] = grouping->first[grouping->count];
        grouping->first = whole;
        grouping->count = 1;
        if (!fit_tiles(tiling, scene, box)) {
            return false;
        }
    }
    for (size_t group = 0; group < grouping->count; group++) {
        if (grouping->first[group] < grouping->first[group + 1]) {
            draw_block(scene, tiling, group, source);
        }
    }
    draw_names(scene, tiling, source);
    return true;
}
