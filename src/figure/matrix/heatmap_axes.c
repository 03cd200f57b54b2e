// A heatmap's size and margins, and what is written in them.
#include "figure/matrix/heatmap.h"

#include "figure/chart/ticks.h"

static const Font tick_font = {.ink = ROLE_MUTED, .size = TEXT_SMALL};
static const Pen frame_pen = {.ink = ROLE_FRAME, .weight = LINE_HAIR};

typedef struct Margins {
    double left, right, top, bottom;
} Margins;

// One axis: its names in the order shown, and the stretch of the image that it runs along.
typedef struct Ruler {
    const Names *names; // NULL to count places
    const Vertex *order;
    size_t first, count;
    double start, length;
    size_t cursor; // a place, or SIZE_MAX
} Ruler;

static const Names *column_names(const Heatmap *heatmap)
{
    const Instance *instance = heatmap->subject->snapshot->instance;
    return heatmap->matrix.votes ? &instance->polls : &instance->names;
}

static double name_width(const Heatmap *heatmap, const Scene *scene, bool of_columns)
{
    const FigureCache *cache = heatmap->subject->cache;
    const bool polls = of_columns && heatmap->matrix.votes;
    const Names *names =
        polls ? column_names(heatmap) : &heatmap->subject->snapshot->instance->names;
    return scene_text_width(scene, tick_font,
                            names_at(names, polls ? cache->widest_poll : cache->widest_name));
}

static double place_width(const Scene *scene, size_t places)
{
    char text[24];
    TEXT_FORMAT(text, "%zu", places);
    return scene_text_width(scene, tick_font, text);
}

static double tick_length(const Scene *scene)
{
    return scene->medium.cells ? 1 : round(0.2 * scene->medium.line);
}

static double label_indent(const Scene *scene)
{
    return scene->medium.cells ? 1 : 2 * tick_length(scene);
}

// A page turns the columns' names if they would touch. A terminal shows those that fit.
static bool turns_names(const Heatmap *heatmap, const Scene *scene)
{
    const double pitch = heatmap->image.width / (double)heatmap->matrix.window.columns;
    return !scene->medium.cells && heatmap->named_columns &&
           name_width(heatmap, scene, true) + scene->medium.letter / 4 > pitch;
}

static Margins margins_for(const Heatmap *heatmap, const Scene *scene, double longest)
{
    const size_t n = heatmap->subject->snapshot->instance->problem.n;
    const double labels = heatmap->named_rows ? fmin(name_width(heatmap, scene, false), longest)
                                              : place_width(scene, n);
    if (scene->medium.cells) {
        return (Margins){floor(labels) + 1, heatmap_strip_width(scene), 2, 2};
    }
    const double names =
        heatmap->named_columns ? fmin(name_width(heatmap, scene, true), longest) : 0;
    const double below = fmax(names, 0.7 * scene->medium.line);
    return (Margins){ceil(labels + label_indent(scene)), heatmap_strip_width(scene),
                     scene_lines(scene, 1.3), ceil(below + label_indent(scene))};
}

// The longest image within `room` whose cells are alike, unless that would waste much of it.
static double even_length(const Scene *scene, double room, size_t places)
{
    const double count = (double)places;
    const double even =
        count <= room ? count * floor(room / count) : ceil(count / ceil(count / room));
    return even >= room * (scene->medium.cells ? 0.8 : 0.96) ? even : room;
}

static size_t pixel_count(const Scene *scene, double length, size_t places)
{
    const double count = (double)places;
    if (scene->medium.cells || count <= length) {
        return (size_t)fmin(length, count);
    }
    // A band thinner than a page's pixel is drawn two wide, to be seen from afar.
    const double most = count > 2 * length ? ceil(length / 2) : length;
    return (size_t)ceil(count / ceil(count / most));
}

static void fit_within(Heatmap *heatmap, const Scene *scene, double width, double height)
{
    const Window window = heatmap->matrix.window;
    const Margins margins = margins_for(heatmap, scene, 0.22 * fmin(width, 1.5 * height));
    double across = floor(width - margins.left - margins.right);
    double down = floor(height - margins.top - margins.bottom);
    heatmap->image = heatmap->outer = (Box){0};
    if (across < 1 || down < 1 || window.columns == 0) {
        return;
    }
    if (!heatmap->matrix.votes) {
        across = down = fmin(across, down);
    }
    across = even_length(scene, across, window.columns);
    down = even_length(scene, down, window.rows);
    heatmap->image = (Box){margins.left, margins.top, across, down};
    const double rows = scene->medium.cells ? 2 * ceil(down / 2) : down;
    heatmap->outer =
        (Box){0, 0, margins.left + across + margins.right, margins.top + rows + margins.bottom};
    heatmap->pooling = (Pooling){pixel_count(scene, down, window.rows),
                                 pixel_count(scene, across, window.columns), scene->medium.screen};
}

static bool names_fit(const Scene *scene, double length, size_t places)
{
    const double pitch = scene->medium.cells ? 2 : 0.55 * scene->medium.line;
    return pitch * (double)places <= length;
}

void heatmap_fit(Heatmap *heatmap, const Scene *scene, double width, double height)
{
    const Window window = heatmap->matrix.window;
    heatmap->named_rows = heatmap->named_columns = true;
    fit_within(heatmap, scene, width, height);
    heatmap->named_rows = names_fit(scene, heatmap->image.height, window.rows);
    heatmap->named_columns = names_fit(scene, heatmap->image.width, window.columns) &&
                             (!scene->medium.cells || name_width(heatmap, scene, true) <= 4);
    fit_within(heatmap, scene, width, height);
}

void heatmap_place(Heatmap *heatmap, const Scene *scene, Point corner)
{
    const Box moved = scene_snap(scene, (Box){corner.x, corner.y, 0, 0});
    heatmap->image.x += moved.x - heatmap->outer.x;
    heatmap->image.y += moved.y - heatmap->outer.y;
    heatmap->outer.x = moved.x;
    heatmap->outer.y = moved.y;
}

Box heatmap_cell(const Heatmap *heatmap, size_t row, size_t column)
{
    const Window window = heatmap->matrix.window;
    const double width = heatmap->image.width / (double)window.columns;
    const double height = heatmap->image.height / (double)window.rows;
    return (Box){heatmap->image.x + width * (double)(column - window.column),
                 heatmap->image.y + height * (double)(row - window.row), width, height};
}

static double ruler_at(const Ruler *ruler, size_t place)
{
    return ruler->start +
           ruler->length * ((double)(place - ruler->first) + 0.5) / (double)ruler->count;
}

// How many places lie between labels that need `pitch` each.
static size_t ruler_stride(const Ruler *ruler, double pitch)
{
    const double least = pitch * (double)ruler->count / ruler->length - 1e-6;
    return ruler->names ? (size_t)fmax(1, ceil(least)) : round_stride(least);
}

static void draw_label(const Heatmap *heatmap, Scene *scene, const Ruler *ruler, size_t place,
                       bool below)
{
    const Box image = heatmap->image;
    const bool cells = scene->medium.cells;
    const double along = ruler_at(ruler, place) - (cells ? 0.01 : 0);
    const double bottom = cells ? box_bottom(heatmap->outer) - 1 : box_bottom(image);
    Font font = tick_font;
    font.bold = place == ruler->cursor;
    font.ink = font.bold ? ROLE_CURSOR : font.ink;
    font.upward = below && turns_names(heatmap, scene);
    font.align = below && !font.upward ? ALIGN_CENTRE : ALIGN_RIGHT;
    Point at = {image.x - label_indent(scene), along};
    if (below) {
        const double drop = font.upward ? 0 : 0.3 * scene->medium.line;
        at = (Point){along, cells ? bottom : bottom + label_indent(scene) + drop};
        font.room = font.upward ? box_bottom(heatmap->outer) - at.y + 1 : 0;
    } else if (ruler->names) {
        font.room = (at.x - heatmap->outer.x) * (font.bold && !cells ? 1.14 : 1);
    }
    if (ruler->names) {
        scene_text(scene, at, font, "%s", names_at(ruler->names, order_at(ruler->order, place)));
    } else {
        scene_text(scene, at, font, "%zu", place + 1);
    }
    const double tick = tick_length(scene);
    if (!below) {
        scene_rule(scene, (Point){image.x - tick, along}, (Point){image.x - tick / 4, along},
                   frame_pen);
    } else if (!cells) {
        scene_rule(scene, (Point){along, bottom}, (Point){along, bottom + tick}, frame_pen);
    }
}

// `size` is the room that one label takes along the axis.
static void draw_ruler(const Heatmap *heatmap, Scene *scene, const Ruler *ruler, double size,
                       bool below)
{
    const size_t stride =
        ruler_stride(ruler, ruler->names ? size : fmax(1.4 * size, ruler->length / 7));
    const bool has_cursor = ruler->cursor - ruler->first < ruler->count;
    const size_t first = ruler->names ? ruler->first : (ruler->first / stride + 1) * stride - 1;
    for (size_t place = first; place < ruler->first + ruler->count; place += stride) {
        const double at = ruler_at(ruler, place);
        const bool covered = has_cursor && fabs(at - ruler_at(ruler, ruler->cursor)) < size - 1e-6;
        if (!covered &&
            (!below || ruler->names ||
             at + size / 2 <=
                 box_right(heatmap->outer) + (scene->medium.cells ? -0.5 : scene->medium.letter))) {
            draw_label(heatmap, scene, ruler, place, below);
        }
    }
    if (has_cursor) {
        draw_label(heatmap, scene, ruler, ruler->cursor, below);
    }
}

static void draw_heading(const Heatmap *heatmap, Scene *scene)
{
    const Window window = heatmap->matrix.window;
    const bool zoomed = window.rows < heatmap->subject->snapshot->instance->problem.n;
    char note[64];
    TEXT_FORMAT(note, "rows %zu–%zu", window.row + 1, window.row + window.rows);
    Box box = {heatmap->image.x, heatmap->outer.y, heatmap->image.width, scene->medium.line};
    figure_heading(scene, &box, heatmap->heading,
                   zoomed                  ? note
                   : heatmap->matrix.votes ? "voters × polls"
                                           : NULL);
}

void heatmap_draw_axes(const Heatmap *heatmap, Scene *scene)
{
    const Instance *instance = heatmap->subject->snapshot->instance;
    const Matrix *matrix = &heatmap->matrix;
    const Box image = heatmap->image;
    const Window window = matrix->window;
    Ruler rows = {heatmap->named_rows ? &instance->names : NULL,
                  matrix->row_order,
                  window.row,
                  window.rows,
                  image.y,
                  image.height,
                  SIZE_MAX};
    Ruler columns = {heatmap->named_columns ? column_names(heatmap) : NULL,
                     matrix->column_order,
                     window.column,
                     window.columns,
                     image.x,
                     image.width,
                     SIZE_MAX};
    if (!heatmap_cursor(heatmap, &rows.cursor, &columns.cursor)) {
        rows.cursor = columns.cursor = SIZE_MAX;
    }
    if (!scene->medium.cells) {
        scene_frame(scene, image, frame_pen);
    } else if (!heatmap->shares_rows) {
        scene_rule(scene, (Point){image.x - 0.5, image.y},
                   (Point){image.x - 0.5, box_bottom(image) - 0.5}, frame_pen);
    }
    draw_heading(heatmap, scene);

    const double height = scene->medium.cells ? 2 : 0.55 * scene->medium.line;
    const double width = columns.names ? name_width(heatmap, scene, true)
                                       : place_width(scene, window.column + window.columns);
    const double space = scene->medium.cells ? 1 : scene->medium.letter / 4;
    if (!heatmap->shares_rows) {
        draw_ruler(heatmap, scene, &rows,
                   rows.names || scene->medium.cells ? height : scene->medium.line, false);
    }
    draw_ruler(heatmap, scene, &columns, turns_names(heatmap, scene) ? height : width + space,
               true);
}
