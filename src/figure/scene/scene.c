#include "figure/scene/scene.h"

Medium medium_cells(size_t columns, size_t rows)
{
    return (Medium){.cells = true,
                    .screen = true,
                    .width = (double)columns,
                    .height = 2 * (double)rows,
                    .line = 2,
                    .letter = 1};
}

static void set_line(Medium *medium, double line)
{
    medium->line = line;
    medium->letter = 0.64 * medium_font_size(medium, TEXT_NORMAL);
}

Medium medium_pixels(size_t width, size_t height, double line)
{
    enum { USUAL_LINE = 29, LEAST_LINE = 12 };
    Medium medium = {.screen = line > 0, .width = (double)width, .height = (double)height};
    // A larger page holds more, in the same type. One too small for that type gets a smaller.
    const double suited =
        fmin(sqrt(medium.width * medium.height) / 42, fmin(medium.width, medium.height) / 20);
    set_line(&medium, line > 0 ? line : fmin(USUAL_LINE, fmax(LEAST_LINE, round(suited))));
    return medium;
}

void medium_set_font_size(Medium *medium, double pixels)
{
    set_line(medium, medium->line * pixels / medium_font_size(medium, TEXT_NORMAL));
}

Medium medium_styled(Medium medium, const Settings *settings)
{
    TEXT_FORMAT(medium.font, "%s", settings->font);
    text_make_printable(medium.font);
    medium.colours = settings->colours;
    return medium;
}

double medium_font_size(const Medium *medium, TextSize size)
{
    static const double shares[] = {[TEXT_NORMAL] = 0.7, [TEXT_SMALL] = 0.6, [TEXT_LARGE] = 0.95};
    return medium->line * shares[size] * (medium->screen ? 1.05 : 1);
}

double medium_pen_width(const Medium *medium, LineWidth weight)
{
    static const double shares[] = {
        [LINE_HAIR] = 0.036, [LINE_THIN] = 0.06, [LINE_MEDIUM] = 0.1, [LINE_THICK] = 0.17};
    return medium->line * shares[weight] * (medium->screen ? 1.3 : 1);
}

Scene scene_make(Medium medium)
{
    return (Scene){.medium = medium};
}

void scene_free(Scene *scene)
{
    pool_free(&scene->pool);
    *scene = scene_make(scene->medium);
}

Box scene_bounds(const Scene *scene)
{
    return (Box){0, 0, scene->medium.width, scene->medium.height};
}

Box scene_snap(const Scene *scene, Box box)
{
    const double row = scene->medium.cells ? 2 : 1;
    const double x = round(box.x);
    const double y = row * round(box.y / row);
    return (Box){x, y, round(box_right(box)) - x, row * round(box_bottom(box) / row) - y};
}

double scene_lines(const Scene *scene, double lines)
{
    return scene->medium.cells ? 2 * floor(lines) : round(lines * scene->medium.line);
}

double scene_text_row(const Scene *scene, double y)
{
    return scene->medium.cells ? 2 * floor(y / 2) + 1 : y;
}

void scene_add(Scene *scene, Item item)
{
    if (POOL_RESERVE(&scene->pool, scene->items, scene->capacity, scene->count + 1)) {
        scene->items[scene->count++] = item;
    }
}

static bool box_is_drawable(Box box)
{
    return box.width > 0 && box.height > 0 && isfinite(box_right(box) + box_bottom(box));
}

static void add_box(Scene *scene, ItemKind kind, Box box, Pen pen)
{
    if (box_is_drawable(box)) {
        scene_add(scene, (Item){.kind = kind, .pen = pen, .box = box});
    }
}

void scene_clip(Scene *scene, Box box)
{
    scene_add(scene, (Item){.kind = ITEM_CLIP, .box = box_is_drawable(box) ? box : (Box){0}});
}

void scene_fill(Scene *scene, Box box, Pen pen)
{
    add_box(scene, ITEM_FILL, box, pen);
}

void scene_frame(Scene *scene, Box box, Pen pen)
{
    add_box(scene, ITEM_FRAME, box, pen);
}

static bool point_is_finite(Point at)
{
    return isfinite(at.x) && isfinite(at.y);
}

static void add_points(Scene *scene, ItemKind kind, const Point *points, size_t count, Pen pen)
{
    for (size_t i = 0; i < count; i++) {
        if (!point_is_finite(points[i])) {
            return;
        }
    }
    const Point *copy = count ? POOL_COPY(&scene->pool, points, count, Point) : NULL;
    if (copy) {
        scene_add(scene, (Item){.kind = kind, .pen = pen, .path = {copy, count}});
    }
}

void scene_rule(Scene *scene, Point from, Point to, Pen pen)
{
    add_points(scene, ITEM_RULE, (Point[]){from, to}, 2, pen);
}

void scene_line(Scene *scene, Point from, Point to, Pen pen)
{
    add_points(scene, ITEM_PATH, (Point[]){from, to}, 2, pen);
}

void scene_path(Scene *scene, const Point *points, size_t count, Pen pen)
{
    size_t first = 0;
    for (size_t i = 0; i < count; i++) {
        if (!point_is_finite(points[i])) {
            first = i + 1;
        } else if (i + 1 == count || !point_is_finite(points[i + 1])) {
            add_points(scene, ITEM_PATH, points + first, i + 1 - first, pen);
        }
    }
}

void scene_curve(Scene *scene, Point from, Point control, Point to, Pen pen)
{
    add_points(scene, ITEM_CURVE, (Point[]){from, control, to}, 3, pen);
}

void scene_arc(Scene *scene, Point centre, double radius, double from, double to, Pen pen)
{
    enum { PIECES_A_TURN = 180 };
    Point points[PIECES_A_TURN + 2];
    const size_t pieces = 1 + (size_t)(fmin(fabs(to - from), 1) * PIECES_A_TURN);
    for (size_t i = 0; i <= pieces; i++) {
        points[i] =
            point_on_circle(centre, radius, from + (to - from) * (double)i / (double)pieces);
    }
    add_points(scene, ITEM_PATH, points, pieces + 1, pen);
}

void scene_area(Scene *scene, const Point *points, size_t count, Pen pen)
{
    add_points(scene, ITEM_AREA, points, count, pen);
}

void scene_marker(Scene *scene, Point at, MarkerShape shape, double size, Ink ink)
{
    if (point_is_finite(at)) {
        const double usual = scene->medium.line * (shape == MARKER_DOT ? 0.2 : 0.45);
        scene_add(scene, (Item){.kind = ITEM_MARKER,
                                .pen = {.ink = ink},
                                .marker = {at, shape, size > 0 ? size : usual}});
    }
}

void scene_spot(Scene *scene, Point at, double size, Ink ink)
{
    scene_marker(scene, at, MARKER_DISC, 1.35 * size, ROLE_BACKGROUND);
    scene_marker(scene, at, MARKER_DISC, size, ink);
}

Ink *scene_image(Scene *scene, Box box, size_t columns, size_t rows)
{
    if (!box_is_drawable(box) || columns == 0 || rows == 0) {
        return NULL;
    }
    Ink *inks = POOL_ARRAY(&scene->pool, columns * rows, Ink);
    if (inks) {
        scene_add(scene, (Item){.kind = ITEM_IMAGE, .box = box, .image = {inks, columns, rows}});
    }
    return inks;
}
