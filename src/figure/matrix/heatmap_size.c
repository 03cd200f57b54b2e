#include "figure/matrix/heatmap_size.h"

#include <string.h>

const Font heatmap_label_font = {.ink = ROLE_MUTED, .size = TEXT_SMALL};

// A table's cells are at most so many times wider than high, or higher than wide, once they are
// large enough to be read one by one.
static const double longest_cell = 2.5;

typedef struct Margins {
    double left, right, top, bottom;
} Margins;

double heatmap_name_width(const Heatmap *heatmap, const Scene *scene, bool of_columns)
{
    const Subject *subject = heatmap->subject;
    return scene_text_width(scene, heatmap_label_font,
                            of_columns && !heatmap->matrix.weights
                                ? names_at(heatmap->column_names, subject->cache->widest_column)
                                : subject_widest_name(subject));
}

double heatmap_place_width(const Scene *scene, size_t places)
{
    char text[24];
    TEXT_FORMAT(text, "%zu", places);
    return scene_text_width(scene, heatmap_label_font, text);
}

double heatmap_label_height(const Scene *scene)
{
    return scene->medium.cells ? 2 : 0.55 * scene->medium.line;
}

double heatmap_tick_length(const Scene *scene)
{
    return scene->medium.cells ? 1 : round(0.2 * scene->medium.line);
}

double heatmap_label_indent(const Scene *scene)
{
    return scene->medium.cells ? 1 : 2 * heatmap_tick_length(scene);
}

double heatmap_strip_width(const Scene *scene)
{
    return scene->medium.cells ? 1 : round(0.36 * scene->medium.line);
}

double heatmap_strip_gap(const Scene *scene)
{
    return scene->medium.cells ? 0 : ceil(0.08 * scene->medium.line);
}

double heatmap_groups_depth(const Heatmap *heatmap, const Scene *scene, bool below)
{
    if (!heatmap->groups || (below && (!heatmap->matrix.weights || scene->medium.cells))) {
        return 0;
    }
    return scene->medium.cells ? 1 : round(0.55 * scene->medium.line) + heatmap_strip_gap(scene);
}

bool heatmap_turns_names(const Heatmap *heatmap, const Scene *scene)
{
    const double pitch = heatmap->image.width / (double)heatmap->matrix.window.columns;
    return !scene->medium.cells && heatmap->named_columns &&
           heatmap_name_width(heatmap, scene, true) + scene->medium.letter / 4 > pitch;
}

const char *heatmap_group_name(const Heatmap *heatmap, Label label)
{
    const char *name = names_at(&heatmap->groups->names, label - 1);
    const bool prefixed = strcmp(heatmap->groups->title, "chromosome") == 0 &&
                          strncmp(name, "chr", strlen("chr")) == 0 && name[strlen("chr")];
    return prefixed ? name + strlen("chr") : name;
}

static double row_label_width(const Heatmap *heatmap, const Scene *scene)
{
    enum { MOST_MEASURED = 48 };
    if (heatmap->named_rows) {
        return heatmap_name_width(heatmap, scene, false);
    }
    double width = heatmap_place_width(scene, heatmap_instance(heatmap)->problem.n);
    for (Label g = 1; heatmap->groups && g <= heatmap->groups->names.count && g <= MOST_MEASURED;
         g++) {
        const double name =
            scene_text_width(scene, heatmap_label_font, heatmap_group_name(heatmap, g));
        width = fmax(width, fmin(name, (!scene->medium.cells      ? 14
                                        : heatmap->matrix.weights ? 4
                                                                  : 7) *
                                           scene->medium.letter));
    }
    return width;
}

// Names take at most `longest.x` beside the image, and `longest.y` below it.
static Margins margins_for(const Heatmap *heatmap, const Scene *scene, Point longest)
{
    const double strips = 2 * (heatmap_strip_gap(scene) + heatmap_strip_width(scene));
    const double heading = !heatmap->heading     ? 0
                           : scene->medium.cells ? 2
                                                 : scene_lines(scene, 1.3);
    if (heatmap_is_picture(heatmap)) {
        return (Margins){heatmap_groups_depth(heatmap, scene, false), strips, heading, 0};
    }
    const double labels =
        fmin(row_label_width(heatmap, scene), heatmap->named_rows ? longest.x : INFINITY);
    const double left = heatmap_label_indent(scene) + heatmap_groups_depth(heatmap, scene, false);
    if (scene->medium.cells) {
        return (Margins){floor(labels) + left, strips, heading, 2};
    }
    const double names =
        heatmap->named_columns ? fmin(heatmap_name_width(heatmap, scene, true), longest.y) : 0;
    const double below =
        fmax(names, 0.7 * scene->medium.line) + heatmap_groups_depth(heatmap, scene, true);
    return (Margins){ceil(labels + left), strips, heading,
                     ceil(below + heatmap_label_indent(scene))};
}

// The longest image within `room` whose cells are alike, unless that would waste much of it.
static double even_length(const Scene *scene, double room, size_t places)
{
    const double count = (double)places;
    const double even =
        count <= room ? count * floor(room / count) : ceil(count / ceil(count / room));
    return even >= room * (scene->medium.cells ? 0.8 : 0.96) ? even : room;
}

static size_t pixel_count(const Heatmap *heatmap, const Scene *scene, double length, size_t places)
{
    const double count = (double)places;
    if (scene->medium.cells || count <= length || heatmap->matrix.table) {
        return (size_t)fmin(length, count);
    }
    // A band thinner than a page's pixel is drawn two wide, to be seen from afar.
    const double most = count > 2 * length ? ceil(length / 2) : length;
    return (size_t)ceil(count / ceil(count / most));
}

// The width and height of the largest image in `room`.
static Point image_size(const Heatmap *heatmap, const Scene *scene, Point room)
{
    const Window window = heatmap->matrix.window;
    const double rows = (double)window.rows;
    const double columns = (double)window.columns;
    if (heatmap_is_picture(heatmap)) {
        const double pixel = fmin(room.x / columns, room.y / rows);
        return (Point){fmax(1, floor(pixel * columns + 1e-6)), fmax(1, floor(pixel * rows + 1e-6))};
    }
    if (heatmap->matrix.weights) {
        room.x = room.y = fmin(room.x, room.y);
    } else if (heatmap->matrix.table) {
        const double readable = heatmap_label_height(scene);
        room = (Point){
            fmin(room.x, floor(longest_cell * columns * fmax(room.y / rows, 2 * readable))),
            fmin(room.y, floor(longest_cell * rows * fmax(room.x / columns, 2 * readable)))};
    }
    return (Point){even_length(scene, room.x, window.columns),
                   even_length(scene, room.y, window.rows)};
}

static void fit_within(Heatmap *heatmap, const Scene *scene, double width, double height)
{
    const Window window = heatmap->matrix.window;
    Point longest = {0.3 * width, 0.3 * fmin(width, height)};
    Margins margins = margins_for(heatmap, scene, longest);
    const Point room = {floor(width - margins.left - margins.right),
                        floor(height - margins.top - margins.bottom)};
    heatmap->image = heatmap->outer = (Box){0};
    if (room.x < 1 || room.y < 1 || window.columns == 0) {
        return;
    }
    // Whatever room the image leaves goes to long names.
    const Point size = image_size(heatmap, scene, room);
    longest = (Point){longest.x + room.x - size.x, longest.y + room.y - size.y};
    margins = margins_for(heatmap, scene, longest);
    heatmap->image = (Box){margins.left, margins.top, size.x, size.y};
    const double rows = scene->medium.cells ? 2 * ceil(size.y / 2) : size.y;
    heatmap->outer =
        (Box){0, 0, margins.left + size.x + margins.right, margins.top + rows + margins.bottom};
    heatmap->pooling =
        (Pooling){pixel_count(heatmap, scene, size.y, window.rows),
                  pixel_count(heatmap, scene, size.x, window.columns), scene->medium.screen};
}

void heatmap_fit(Heatmap *heatmap, const Scene *scene, double width, double height)
{
    const Window window = heatmap->matrix.window;
    const double pitch = heatmap_label_height(scene);
    heatmap->named_rows = heatmap->named_columns = !heatmap_is_picture(heatmap);
    fit_within(heatmap, scene, width, height);
    heatmap->named_rows &= pitch * (double)window.rows <= heatmap->image.height;
    if (!heatmap->named_rows && heatmap->matrix.table) {
        fit_within(heatmap, scene, width, height);
    }
    heatmap->named_columns &=
        pitch * (double)window.columns <= heatmap->image.width &&
        (!scene->medium.cells || heatmap_name_width(heatmap, scene, true) <= 4);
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
