#include "render/cells.h"

#include "render/glyphs.h"

// A cell of the grid that holds no text or marker yet.
enum { UNWRITTEN = 1 };

// Whole units, from the first up to the end.
typedef struct UnitRange {
    long first, end;
} UnitRange;

typedef struct Painter {
    CellGrid *grid;
    Layers *layers;
    UnitRange across, down; // the clip
} Painter;

static long clamped(double value, UnitRange span)
{
    return (long)fmin(fmax(value, (double)span.first), (double)span.end);
}

// At least one unit, so that nothing thin is lost.
static UnitRange span_within(double from, double length, UnitRange clip)
{
    const bool thin = length > 0 && round(from + length) <= round(from);
    const double first = thin ? floor(from + length / 2) : round(from);
    return (UnitRange){clamped(first, clip),
                       clamped(thin ? first + 1 : round(from + length), clip)};
}

static size_t cell_index(const Painter *painter, long x, long y)
{
    return (size_t)(y / 2) * painter->grid->columns + (size_t)x;
}

static bool shows(const Painter *painter, double x, double y)
{
    return x >= (double)painter->across.first && x < (double)painter->across.end &&
           y >= (double)painter->down.first && y < (double)painter->down.end;
}

static void paint_half(Painter *painter, long x, long y, Ink ink)
{
    const size_t index = cell_index(painter, x, y);
    Layers *layers = &painter->layers[index];
    layers->halves[y % 2] = ink;
    layers->dots = layers->arms = 0;
    if (painter->grid->cells[index].code != UNWRITTEN) {
        grid_put(painter->grid, (size_t)x, (size_t)y / 2, (Cell){.code = UNWRITTEN});
    }
}

static Ink fill_ink(Pen pen)
{
    return pen.fade > 0.5F ? ROLE_SELECTION : pen.ink;
}

static size_t source_index(long unit, double from, double length, size_t count)
{
    const double index = ((double)unit + 0.5 - from) / length * (double)count;
    return (size_t)clamped(index, (UnitRange){0, (long)count - 1});
}

static void paint_box(Painter *painter, const Item *item)
{
    const Box box = item->box;
    const UnitRange across = span_within(box.x, box.width, painter->across);
    const UnitRange down = span_within(box.y, box.height, painter->down);
    for (long y = down.first; y < down.end; y++) {
        const Ink *row = NULL;
        if (item->kind == ITEM_IMAGE) {
            row = item->image.inks +
                  source_index(y, box.y, box.height, item->image.rows) * item->image.columns;
        }
        for (long x = across.first; x < across.end; x++) {
            paint_half(painter, x, y,
                       row ? row[source_index(x, box.x, box.width, item->image.columns)]
                           : fill_ink(item->pen));
        }
    }
}

// Column by column, between each pair of crossings of the outline.
static void paint_area(Painter *painter, const Item *item)
{
    const Point *points = item->path.points;
    const size_t count = item->path.count;
    for (long x = painter->across.first; x < painter->across.end; x++) {
        const double middle = (double)x + 0.5;
        double crossings[16];
        size_t found = 0;
        for (size_t i = 0; i < count && found < COUNT_OF(crossings); i++) {
            const Point a = points[i];
            const Point b = points[(i + 1) % count];
            if ((a.x <= middle) != (b.x <= middle)) {
                crossings[found++] = a.y + (b.y - a.y) * (middle - a.x) / (b.x - a.x);
            }
        }
        for (long y = painter->down.first; found && y < painter->down.end; y++) {
            bool inside = false;
            for (size_t i = 0; i < found; i++) {
                inside ^= crossings[i] < (double)y + 0.5;
            }
            if (inside) {
                paint_half(painter, x, y, fill_ink(item->pen));
            }
        }
    }
}

static void paint_arm(Painter *painter, double x, double y, unsigned arms, Pen pen)
{
    if (shows(painter, x, y)) {
        Layers *layers = &painter->layers[cell_index(painter, (long)x, (long)y)];
        layers->arms |= (uint8_t)arms;
        layers->arm_ink = pen.ink;
        layers->dashed = pen.dashed;
    }
}

static void paint_rule(Painter *painter, Point from, Point to, Pen pen)
{
    const bool across = fabs(to.x - from.x) >= fabs(to.y - from.y);
    const UnitRange reach = {-1, across ? painter->across.end : painter->down.end};
    const long first = clamped(floor(across ? fmin(from.x, to.x) : fmin(from.y, to.y) / 2), reach);
    const long last = clamped(floor(across ? fmax(from.x, to.x) : fmax(from.y, to.y) / 2), reach);
    for (long i = first; i <= last; i++) {
        // A rule within one cell is a tick: it points left or down.
        const bool back = i > first || (first == last && across);
        const bool on = i < last || (first == last && !across);
        if (across) {
            paint_arm(painter, (double)i, from.y, back * ARM_LEFT | on * ARM_RIGHT, pen);
        } else {
            paint_arm(painter, from.x, 2 * (double)i, back * ARM_UP | on * ARM_DOWN, pen);
        }
    }
}

static void paint_frame(Painter *painter, const Item *item)
{
    const double left = round(item->box.x) - 0.5;
    const double right = round(box_right(item->box)) + 0.5;
    const double top = 2 * floor(item->box.y / 2) - 1;
    const double bottom = 2 * ceil(box_bottom(item->box) / 2) + 1;
    const Point corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    for (size_t i = 0; i < 4; i++) {
        paint_rule(painter, corners[i], corners[(i + 1) % 4], item->pen);
    }
}

static void paint_dot(Painter *painter, Point at, Ink ink, char slant)
{
    if (shows(painter, at.x, at.y)) {
        Layers *layers = &painter->layers[cell_index(painter, (long)at.x, (long)at.y)];
        layers->dots |= glyph_dot((unsigned)(2 * at.x) % 2, (unsigned)(2 * at.y) % 4);
        layers->dot_ink = ink;
        layers->slant = slant;
    }
}

static char slant_of(double dx, double dy, Pen pen)
{
    if (pen.weight == LINE_THICK || pen.weight == LINE_HAIR) {
        return pen.weight == LINE_THICK ? '#' : '.';
    }
    if (fabs(dy) < 0.6 * fabs(dx)) {
        return '-';
    }
    return (char)(fabs(dx) < 0.3 * fabs(dy) ? '|' : dx * dy > 0 ? '\\' : '/');
}

// Narrows [*first, *last] to the part of a segment that lies within a span.
static void clip_segment(double from, double change, UnitRange span, double *first, double *last)
{
    if (change != 0) {
        const double a = ((double)span.first - 1 - from) / change;
        const double b = ((double)span.end + 1 - from) / change;
        *first = fmax(*first, fmin(a, b));
        *last = fmin(*last, fmax(a, b));
    }
}

// One dot for each step along the longer axis, so that joined segments stay one dot thin.
static void paint_segment(Painter *painter, Point from, Point to, Pen pen, unsigned *dots)
{
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const bool across = fabs(dx) >= fabs(dy);
    const double start = across ? from.x : from.y;
    const double change = across ? dx : dy;
    double first = 0;
    double last = 1;
    clip_segment(from.x, dx, painter->across, &first, &last);
    clip_segment(from.y, dy, painter->down, &first, &last);
    if (first > last || change == 0) {
        return;
    }
    const double a = 2 * (start + first * change) - 0.5;
    const double b = 2 * (start + last * change) - 0.5;
    const char slant = slant_of(dx, dy, pen);
    for (long i = lrint(ceil(fmin(a, b))), end = lrint(floor(fmax(a, b))); i <= end; i++) {
        const Point at = point_between(from, to, (((double)i + 0.5) / 2 - start) / change);
        if (pen.dashed && (*dots)++ % 4 >= 2) {
            continue;
        }
        paint_dot(painter, at, pen.ink, slant);
        if (pen.weight == LINE_THICK) {
            paint_dot(painter, (Point){at.x + 0.5 * !across, at.y + 0.5 * across}, pen.ink, slant);
        }
    }
}

static void paint_path(Painter *painter, const Point *points, size_t count, Pen pen)
{
    unsigned dots = 0;
    paint_dot(painter, points[0], pen.ink, '.');
    for (size_t i = 1; i < count; i++) {
        paint_segment(painter, points[i - 1], points[i], pen, &dots);
    }
}

static void paint_curve(Painter *painter, const Point *curve, Pen pen)
{
    const size_t pieces = curve_pieces(curve, 0.12);
    unsigned dots = 0;
    Point from = curve[0];
    paint_dot(painter, from, pen.ink, '.');
    for (size_t i = 1; i <= pieces; i++) {
        const Point to = curve_point(curve, (double)i / (double)pieces);
        paint_segment(painter, from, to, pen, &dots);
        from = to;
    }
}

static void paint_character(Painter *painter, Point at, Cell cell, bool backed, CellStyle style)
{
    const unsigned width = character_columns(cell.code);
    if (!shows(painter, at.x, at.y) || !shows(painter, at.x + width - 1, at.y)) {
        return;
    }
    const size_t index = cell_index(painter, (long)at.x, (long)at.y);
    cell.background = backed ? ROLE_BACKGROUND : glyph_background(&painter->layers[index], style);
    cell.code = style.ascii ? glyph_in_ascii(cell.code) : cell.code;
    for (unsigned i = 0; i < width; i++) {
        grid_put(painter->grid, (size_t)at.x + i, (size_t)at.y / 2, cell);
        cell.code = style.ascii ? cell.code : 0;
    }
}

static void paint_text(Painter *painter, const Scene *scene, const Item *item, CellStyle style)
{
    const Font font = item->text.font;
    const char *text = item->text.string;
    const double length = scene_text_width(scene, font, text);
    Point at = item->text.at;
    if (font.upward) {
        at.y += 1 - length * (ALIGN_RIGHT - font.align) / 2;
    } else {
        at.x = floor(at.x - length * (double)font.align / 2 + 0.49);
    }
    while (*text) {
        Cell cell = {.foreground = font.ink, .bold = font.bold};
        const unsigned columns = cell_read(&cell, &text);
        paint_character(painter, at, cell, font.backed, style);
        at.x += font.upward ? 0 : columns;
        at.y += font.upward ? 2 : 0;
    }
}

static void paint_item(Painter *painter, const Scene *scene, const Item *item, CellStyle style)
{
    const Box box = item->box;
    switch (item->kind) {
    case ITEM_FILL:
    case ITEM_IMAGE:
        paint_box(painter, item);
        break;
    case ITEM_FRAME:
        paint_frame(painter, item);
        break;
    case ITEM_RULE:
        paint_rule(painter, item->path.points[0], item->path.points[1], item->pen);
        break;
    case ITEM_PATH:
        paint_path(painter, item->path.points, item->path.count, item->pen);
        break;
    case ITEM_AREA:
        paint_area(painter, item);
        break;
    case ITEM_CURVE:
        paint_curve(painter, item->path.points, item->pen);
        break;
    case ITEM_MARKER:
        if (item->marker.shape == MARKER_DOT) {
            paint_dot(painter, item->marker.at, item->pen.ink, '.');
        } else {
            paint_character(
                painter, item->marker.at,
                (Cell){.code = glyph_marker(item->marker.shape), .foreground = item->pen.ink},
                false, style);
        }
        break;
    case ITEM_TEXT:
        paint_text(painter, scene, item, style);
        break;
    case ITEM_CLIP:
        painter->across = span_within(box.x, box.width, (UnitRange){0, (long)scene->medium.width});
        painter->down = span_within(box.y, box.height, (UnitRange){0, (long)scene->medium.height});
        break;
    }
}

bool render_cells(const Scene *scene, CellStyle style, Pool *pool, CellGrid *grid)
{
    *grid = (CellGrid){(size_t)scene->medium.width, (size_t)scene->medium.height / 2, NULL};
    const size_t count = grid->columns * grid->rows;
    grid->cells = POOL_ARRAY(pool, count, Cell);
    Painter painter = {
        grid, POOL_ARRAY(pool, count, Layers), {0, (long)grid->columns}, {0, 2 * (long)grid->rows}};
    if (!grid->cells || !painter.layers) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        grid->cells[i].code = UNWRITTEN;
    }
    for (size_t i = 0; i < scene->count; i++) {
        paint_item(&painter, scene, &scene->items[i], style);
    }
    for (size_t i = 0; i < count; i++) {
        if (grid->cells[i].code == UNWRITTEN) {
            grid->cells[i] = glyph_for(&painter.layers[i], style);
        }
    }
    pool_release(pool, painter.layers);
    return true;
}
