#include "figure/matrix/heatmap_axes.h"

#include "figure/chart/ticks.h"
#include "figure/matrix/group_runs.h"
#include "figure/matrix/heatmap_size.h"
#include "figure/subject/sentence.h"

enum { MOST_MARKED = 6 };

static const Pen frame_pen = {.ink = ROLE_FRAME, .weight = LINE_HAIR};

// One axis: its names in the order shown, and the stretch of the image that it runs along.
typedef struct Ruler {
    const Heatmap *heatmap;
    Scene *scene;
    bool below;
    const Names *names; // NULL where they do not fit
    const Vertex *order;
    size_t first, count;
    double start, length;

    // Labels are written most important first, and none over another.
    size_t taken_count;
    Point taken[MOST_MARKED + MOST_GROUP_RUNS + 1]; // from x to y, along the axis
} Ruler;

static double ruler_at(const Ruler *ruler, size_t place)
{
    return ruler->start +
           ruler->length * ((double)(place - ruler->first) + 0.5) / (double)ruler->count;
}

static bool is_free(const Ruler *ruler, double at, double size)
{
    for (size_t i = 0; i < ruler->taken_count; i++) {
        if (at + size / 2 > ruler->taken[i].x + 1e-6 && at - size / 2 < ruler->taken[i].y - 1e-6) {
            return false;
        }
    }
    return true;
}

static void reserve(Ruler *ruler, double at, double size)
{
    ruler->taken[ruler->taken_count++] = (Point){at - size / 2, at + size / 2};
}

// In a terminal, a row's label stands in the middle of a line of text.
static double label_position(const Ruler *ruler, double at)
{
    return ruler->scene->medium.cells && !ruler->below ? scene_text_row(ruler->scene, at - 0.01)
                                                       : at;
}

static void draw_row_label(const Ruler *ruler, double along, Font font, const char *text)
{
    Scene *scene = ruler->scene;
    const double edge =
        ruler->heatmap->image.x - heatmap_groups_depth(ruler->heatmap, scene, false);
    const Point at = {edge - heatmap_label_indent(scene), along};
    const double tick = heatmap_tick_length(scene);
    font.align = ALIGN_RIGHT;
    font.room = (at.x - ruler->heatmap->outer.x) * (font.bold && !scene->medium.cells ? 1.14 : 1);
    scene_text(scene, at, font, "%s", text);
    scene_rule(scene, (Point){edge - tick, along}, (Point){edge - tick / 4, along}, frame_pen);
}

static void draw_label(const Ruler *ruler, double along, Font font, const char *text)
{
    Scene *scene = ruler->scene;
    const Heatmap *heatmap = ruler->heatmap;
    along -= scene->medium.cells ? 0.01 : 0;
    if (!ruler->below) {
        draw_row_label(ruler, along, font, text);
        return;
    }
    font.upward = heatmap_turns_names(heatmap, scene);
    font.align = font.upward ? ALIGN_RIGHT : ALIGN_CENTRE;
    Point at = {along, box_bottom(heatmap->outer) - 1};
    if (!scene->medium.cells) {
        const double edge = box_bottom(heatmap->image) + heatmap_groups_depth(heatmap, scene, true);
        at.y = edge + heatmap_label_indent(scene) + (font.upward ? 0 : 0.3 * scene->medium.line);
        font.room = font.upward ? box_bottom(heatmap->outer) - at.y + 1 : 0;
        scene_rule(scene, (Point){along, edge}, (Point){along, edge + heatmap_tick_length(scene)},
                   frame_pen);
    }
    scene_text(scene, at, font, "%s", text);
}

static void draw_place(const Ruler *ruler, size_t place, Font font)
{
    char number[24];
    TEXT_FORMAT(number, "%zu", place + 1);
    draw_label(ruler, ruler_at(ruler, place), font,
               ruler->names ? names_at(ruler->names, order_at(ruler->order, place)) : number);
}

static Font bold_font(Ink ink)
{
    Font font = heatmap_label_font;
    font.ink = ink;
    font.bold = true;
    font.scale = 0.88F; // so that it is no wider than the plain one, which set the margin
    return font;
}

// Beside places, a marked row's name is written on the image, as in the move's sentence, so that
// it cannot be taken for a count. It stands on the side away from the diagonal.
static void draw_marked_row(Ruler *ruler, Vertex v, double size)
{
    const Heatmap *heatmap = ruler->heatmap;
    Scene *scene = ruler->scene;
    const size_t place = order_at(heatmap->matrix.row_place, v);
    if (place - ruler->first >= ruler->count) {
        return;
    }
    const Ink ink = move_vertex_ink(heatmap->subject, v);
    Font font = bold_font(ink == ROLE_EDGE ? ROLE_MUTED : ink);
    const double row = ruler_at(ruler, place);
    if (ruler->names) {
        if (is_free(ruler, row, size)) {
            draw_place(ruler, place, font);
            reserve(ruler, row, size);
        }
        return;
    }
    const Box image = heatmap->image;
    const double line = scene->medium.line;
    static const double shifts[] = {0, -1, 1, -2, 2};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        const double at = label_position(
            ruler,
            fmin(fmax(row, image.y + line / 2), box_bottom(image) - line / 2) + shifts[i] * line);
        if (is_free(ruler, at, line) && at > image.y && at + line / 2 <= box_bottom(image) + 1) {
            const bool right = 2 * (place - ruler->first) < ruler->count;
            const double inset = scene->medium.cells ? 0 : 0.8 * line;
            const double edge = right ? box_right(image) : image.x;
            const double x = right ? edge - inset : edge + inset;
            font = (Font){.ink = font.ink,
                          .align = right ? ALIGN_RIGHT : ALIGN_LEFT,
                          .bold = true,
                          .backed = true,
                          .room = image.width / 2};
            if (!scene->medium.cells) {
                scene_line(scene, (Point){edge, row}, (Point){x, at},
                           (Pen){.ink = font.ink, .weight = LINE_MEDIUM});
            }
            scene_text(scene, (Point){x, at}, font, "%s",
                       mention(&heatmap_instance(heatmap)->names, v).text);
            reserve(ruler, at, line);
            return;
        }
    }
}

// The move's own vertices, then the others that its sentence names.
static void draw_marked_rows(Ruler *ruler, double size)
{
    const Subject *subject = ruler->heatmap->subject;
    const Move *move = snapshot_live_move(subject->snapshot);
    if (!move || (!ruler->names && !ruler->heatmap->reordered)) {
        return;
    }
    Vertex marked[MOST_MARKED] = {subject->viewpoint.asking ? NO_VERTEX : move->subject,
                                  move->anchor};
    size_t count = 2;
    const char *sentence = move_sentence(subject);
    for (const char *at = sentence; *at && count < (ruler->names ? MOST_MARKED : 3); at++) {
        size_t length = 0;
        const Vertex v = mention_at(&subject->snapshot->instance->names, sentence, at, &length);
        bool fresh = v != NO_VERTEX;
        for (size_t i = 0; i < count; i++) {
            fresh &= v != marked[i];
        }
        marked[count] = v;
        count += fresh;
    }
    const size_t before = ruler->taken_count;
    for (size_t i = 0; i < count; i++) {
        if (marked[i] != NO_VERTEX && (i != 1 || marked[1] != marked[0])) {
            draw_marked_row(ruler, marked[i], size);
        }
    }
    ruler->taken_count = ruler->names ? ruler->taken_count : before;
}

// False if the groups do not lie together.
static bool draw_group_names(Ruler *ruler)
{
    const Heatmap *heatmap = ruler->heatmap;
    Scene *scene = ruler->scene;
    GroupRun runs[MOST_GROUP_RUNS];
    const size_t count =
        heatmap->groups && (!ruler->below || heatmap->matrix.weights)
            ? group_runs_find(heatmap->groups, ruler->order, ruler->first, ruler->count, runs)
            : 0;
    Font font = heatmap_label_font;
    font.ink = ROLE_TEXT;
    for (size_t i = 0; i < count; i++) {
        const char *name = heatmap_group_name(heatmap, runs[i].label);
        const double at = label_position(ruler, ruler_at(ruler, runs[i].middle));
        const double size = ruler->below
                                ? scene_text_width(scene, font, name) +
                                      scene->medium.letter * (scene->medium.cells ? 1 : 0.5)
                                : heatmap_label_height(scene) * (scene->medium.cells ? 1 : 1.1);
        const bool inside = !ruler->below || (at - size / 2 >= heatmap->outer.x &&
                                              at + size / 2 <= box_right(heatmap->outer));
        if (inside && is_free(ruler, at, size)) {
            draw_label(ruler, at, font, name);
            reserve(ruler, at, size);
        }
    }
    return count > 0;
}

// `size` is the room that one label takes along the axis.
static void draw_ruler(Ruler *ruler, size_t cursor, double size)
{
    const Scene *scene = ruler->scene;
    if (!ruler->below && !ruler->names) {
        draw_marked_rows(ruler, size);
    }
    if (cursor - ruler->first < ruler->count) {
        draw_place(ruler, cursor, bold_font(ROLE_CURSOR));
        reserve(ruler, ruler_at(ruler, cursor), size);
    }
    if (!ruler->below && ruler->names) {
        draw_marked_rows(ruler, size);
    }
    if (!ruler->names && draw_group_names(ruler)) {
        return;
    }
    const double pitch = ruler->names ? size : fmax(1.4 * size, ruler->length / 7);
    const double least = pitch * (double)ruler->count / ruler->length - 1e-6;
    const size_t stride = ruler->names ? (size_t)fmax(1, ceil(least)) : round_stride(least);
    const size_t first = ruler->names ? ruler->first : (ruler->first / stride + 1) * stride - 1;
    const double right =
        box_right(ruler->heatmap->outer) + (scene->medium.cells ? -0.5 : scene->medium.letter);
    for (size_t place = first; place < ruler->first + ruler->count; place += stride) {
        const double at = ruler_at(ruler, place);
        if (is_free(ruler, at, size) && (!ruler->below || ruler->names || at + size / 2 <= right)) {
            draw_place(ruler, place, heatmap_label_font);
        }
    }
}

static void draw_heading(const Heatmap *heatmap, Scene *scene)
{
    const Window window = heatmap->matrix.window;
    const bool zoomed = window.rows < heatmap_instance(heatmap)->problem.n;
    char rows[64];
    TEXT_FORMAT(rows, "rows %zu–%zu", window.row + 1, window.row + window.rows);
    // A narrow table lends its heading the margin.
    const double left = heatmap->image.width < 10 * scene->medium.letter && !heatmap->shares_rows
                            ? heatmap->outer.x
                            : heatmap->image.x;
    Box box = {left, heatmap->outer.y, box_right(heatmap->outer) - left, scene->medium.line};
    figure_heading(scene, &box, heatmap->heading, zoomed ? rows : heatmap->note);
}

void heatmap_draw_axes(const Heatmap *heatmap, Scene *scene)
{
    const Matrix *matrix = &heatmap->matrix;
    const Box image = heatmap->image;
    const Window window = matrix->window;
    if (heatmap->heading) {
        draw_heading(heatmap, scene);
    }
    if (heatmap_is_picture(heatmap)) {
        return;
    }
    Ruler rows = {heatmap,
                  scene,
                  false,
                  heatmap->named_rows ? &heatmap_instance(heatmap)->names : NULL,
                  matrix->row_order,
                  window.row,
                  window.rows,
                  image.y,
                  image.height,
                  .taken_count = 0};
    Ruler columns = {heatmap,
                     scene,
                     true,
                     heatmap->named_columns ? heatmap->column_names : NULL,
                     matrix->column_order,
                     window.column,
                     window.columns,
                     image.x,
                     image.width,
                     .taken_count = 0};
    size_t row;
    size_t column;
    if (!heatmap_cursor(heatmap, &row, &column)) {
        row = column = SIZE_MAX;
    }
    if (!scene->medium.cells) {
        scene_frame(scene, image, frame_pen);
    } else if (!heatmap->shares_rows) {
        const double x = image.x - heatmap_groups_depth(heatmap, scene, false) - 0.5;
        scene_rule(scene, (Point){x, image.y}, (Point){x, box_bottom(image) - 0.5}, frame_pen);
    }
    const double height = heatmap_label_height(scene);
    const double width = columns.names ? heatmap_name_width(heatmap, scene, true)
                                       : heatmap_place_width(scene, window.column + window.columns);
    const double space = scene->medium.cells ? 1 : scene->medium.letter / 4;
    if (heatmap->shares_rows) {
        draw_marked_rows(&rows, height);
    } else {
        draw_ruler(&rows, row, rows.names || scene->medium.cells ? height : scene->medium.line);
    }
    draw_ruler(&columns, column, heatmap_turns_names(heatmap, scene) ? height : width + space);
}
