#include "figure/graph/circle.h"

#include "figure/subject/hit.h"
#include "figure/subject/parts.h"
#include "graph/places.h"

// The fewer the vertices, the larger their names.
static Font name_font(size_t n)
{
    return n <= 12   ? (Font){.ink = ROLE_TEXT, .size = TEXT_LARGE}
           : n <= 40 ? (Font){.ink = ROLE_TEXT}
                     : (Font){.ink = ROLE_MUTED, .size = TEXT_SMALL};
}

static double name_height(const Scene *scene, const Circle *circle)
{
    return 0.92 * medium_font_size(&scene->medium, circle->font.size);
}

static double name_gap(const Scene *scene)
{
    return scene->medium.cells ? 0.4 : 0.56 * scene->medium.line;
}

// Long names, and crowded ones, point away from the centre.
static bool names_radiate(const Scene *scene, const Circle *circle)
{
    return !scene->medium.cells && circle->room + scene->medium.letter / 2 >
                                       fmin(circle_pitch(circle), 4 * scene->medium.letter);
}

Circle circle_fit(const Scene *scene, Box box, const Subject *subject, const Answer *order,
                  double margin)
{
    const Instance *instance = subject->snapshot->instance;
    const bool cells = scene->medium.cells;
    const double half = fmin(box.width, box.height) / 2;
    const char *name = subject_widest_name(subject);
    const bool is_short = scene_text_width(scene, (Font){0}, name) <= 3 * scene->medium.letter;
    const Font font = name_font(is_short ? instance->problem.n : SIZE_MAX);
    const double widest = scene_text_width(scene, font, name);
    Circle circle = {
        .subject = subject,
        .n = instance->problem.n,
        .order = order ? order->order : NULL,
        .place = order ? order->position : NULL,
        .centre = box_centre(box),
        .font = font,
        .open = order && instance->problem.scoring.band.shape == SHAPE_LINE,
        .room = fmin(widest, cells ? 4 : 0.4 * half),
    };
    const double across =
        fmax(margin, cells ? circle.room + 0.5 : 1.15 * circle.room + name_gap(scene));
    const double down =
        cells ? fmax(margin, 2) : fmax(across, 1.4 * name_height(scene, &circle) + name_gap(scene));
    circle.radius = fmin(box.width / 2 - across, box.height / 2 - down);
    circle.named = cells ? widest <= 4 && circle_pitch(&circle) >= widest + 1
                         : circle_pitch(&circle) >= name_height(scene, &circle);
    if (circle.named && cells && circle.radius > 8) {
        // The top and the bottom then fall late in a row, and no one name stands out above it.
        circle.centre.y = round(circle.centre.y);
        circle.radius -= fmod(circle.centre.y + circle.radius + name_gap(scene) + 0.1, 2);
    }
    if (!circle.named) {
        circle.radius = fmax(0, half - fmax(margin, cells ? (box.width < box.height + 2 ? 1.5 : 0.5)
                                                          : 0.4 * scene->medium.line));
    }
    return circle;
}

// How many places' worth of the circle lie empty between a line's ends.
static double opening(const Circle *circle)
{
    return circle->open ? fmax(1, 0.07 * (double)circle->n) : 0;
}

double circle_place_angle(const Circle *circle, double place)
{
    const double start = circle->open ? (1 + opening(circle)) / 2 : 0;
    return (start + place) / ((double)circle->n + opening(circle));
}

double circle_angle(const Circle *circle, Vertex v)
{
    return circle_place_angle(circle, order_at(circle->place, v));
}

static Point circle_point(const Circle *circle, Vertex v)
{
    return point_on_circle(circle->centre, circle->radius, circle_angle(circle, v));
}

double circle_pitch(const Circle *circle)
{
    return TURN * circle->radius / ((double)circle->n + opening(circle));
}

size_t circle_lag(const Circle *circle, Vertex u, Vertex v)
{
    const size_t p = order_at(circle->place, u);
    const size_t q = order_at(circle->place, v);
    return places_apart(p, q, circle->n, SHAPE_RING);
}

void circle_chord(Scene *scene, const Circle *circle, Vertex u, Vertex v, Pen pen)
{
    const Point from = circle_point(circle, u);
    const Point to = circle_point(circle, v);
    const double span = point_distance(from, to) / (2 * circle->radius);
    const double pull = fmin(0.85, 1.15 * span) * (1 - 0.35 * span);
    scene_curve(scene, from, point_between(point_between(from, to, 0.5), circle->centre, pull), to,
                pen);
}

size_t circle_chord_limit(const Scene *scene, const Circle *circle)
{
    if (scene->medium.cells) {
        return (size_t)(20 + 1.5 * circle->radius);
    }
    return scene->medium.screen ? 1000 : 3000;
}

Pen circle_crowded_pen(const Scene *scene, Pen pen, size_t count)
{
    if (count > 150 && !scene->medium.cells) {
        pen.weight = pen.weight == LINE_THICK ? LINE_MEDIUM : LINE_HAIR;
        pen.fade = fmaxf(pen.fade, 1 - fmaxf(0.16F, sqrtf(110 / (float)count)));
    }
    return pen;
}

static void draw_name(Scene *scene, const Circle *circle, Vertex v, Font font)
{
    const double angle = circle_angle(circle, v);
    const char *name = names_at(&circle->subject->snapshot->instance->names, v);
    Point at = point_on_circle(circle->centre, circle->radius + name_gap(scene), angle);
    font.room = circle->room * (font.bold ? 1.15 : 1);
    if (names_radiate(scene, circle)) {
        font.align = angle <= 0.5 ? ALIGN_LEFT : ALIGN_RIGHT;
        font.tilt = angle + (angle <= 0.5 ? -0.25 : 0.25);
    } else {
        font.align = ALIGN_CENTRE;
        at.x += sin(TURN * angle) * scene_text_width(scene, font, name) / 2;
        at.y -= cos(TURN * angle) * (scene->medium.cells ? 0 : 0.45 * name_height(scene, circle));
    }
    scene_text(scene, at, font, "%s", name);
}

// With no room outside, the name goes just within the rim.
static void pick_out(Scene *scene, const Circle *circle, Vertex v, Ink ink, bool with_name)
{
    if (v >= circle->n) {
        return;
    }
    const Point at = circle_point(circle, v);
    if (!scene->medium.cells || !circle->named) {
        scene_marker(scene, at, scene->medium.cells ? MARKER_DIAMOND : MARKER_RING,
                     0.75 * scene->medium.line, ink);
    }
    Font font = {.ink = ink, .size = circle->font.size, .bold = true, .backed = true};
    if (circle->named) {
        draw_name(scene, circle, v, font);
        return;
    }
    if (!with_name) {
        return;
    }
    const double angle = circle_angle(circle, v);
    const double sideways = sin(TURN * angle);
    font.align = fabs(sideways) < 0.3 ? ALIGN_CENTRE : sideways > 0 ? ALIGN_RIGHT : ALIGN_LEFT;
    font.room = circle->radius;
    scene_text(scene,
               point_on_circle(circle->centre, circle->radius - 1.1 * scene->medium.line, angle),
               font, "%s", names_at(&circle->subject->snapshot->instance->names, v));
}

static void draw_rim(Scene *scene, const Circle *circle, VertexInk *ink_of, LineWidth weight)
{
    enum { ARCS = 180 };
    const size_t arcs = circle->n < ARCS ? circle->n : ARCS;
    for (size_t i = 0; i < arcs; i++) {
        const Pen pen = {.ink = ink_of(circle, order_at(circle->order, i * circle->n / arcs)),
                         .weight = weight};
        const double places = (double)circle->n / (double)arcs;
        scene_arc(scene, circle->centre, circle->radius,
                  circle_place_angle(circle, (double)i * places - 0.5),
                  circle_place_angle(circle, (double)(i + 1) * places - 0.5), pen);
    }
}

void circle_draw_vertices(Scene *scene, const Circle *circle, VertexInk *ink_of, LineWidth rim)
{
    const double pitch = circle_pitch(circle);
    const double line = scene->medium.line;
    // A cell holds a name or a disc, so there the names take the vertices' places and colours.
    const bool only_names = scene->medium.cells && circle->named;
    if (!only_names && pitch < (scene->medium.cells ? 2.5 : 0.25 * line)) {
        draw_rim(scene, circle, ink_of, rim);
    } else if (!only_names) {
        for (Vertex v = 0; v < circle->n; v++) {
            scene_marker(scene, circle_point(circle, v), MARKER_DISC,
                         fmin((circle->n <= 12 ? 0.7 : 0.5) * line, 0.6 * pitch),
                         ink_of(circle, v));
        }
    }
    for (int end = 0; circle->open && !circle->named && end < 2; end++) {
        const double angle = circle_place_angle(circle, end ? (double)circle->n - 0.5 : -0.5);
        scene_line(scene, point_on_circle(circle->centre, circle->radius - 0.3 * line, angle),
                   point_on_circle(circle->centre, circle->radius + 0.3 * line, angle),
                   (Pen){.ink = ROLE_TEXT, .weight = LINE_MEDIUM});
    }
    const Subject *subject = circle->subject;
    const Move *move = snapshot_live_move(subject->snapshot);
    const Vertex moved = move ? move->subject : NO_VERTEX;
    const Vertex cursor = viewpoint_vertex(&subject->viewpoint, subject->snapshot);
    for (Vertex v = 0; circle->named && v < circle->n; v++) {
        if (v != moved && v != cursor) {
            draw_name(scene, circle, v,
                      only_names ? (Font){.ink = ink_of(circle, v)} : circle->font);
        }
    }
    const bool near =
        moved != NO_VERTEX && cursor != NO_VERTEX &&
        point_distance(circle_point(circle, moved), circle_point(circle, cursor)) < 4 * line;
    pick_out(scene, circle, moved == cursor ? NO_VERTEX : moved, ROLE_LOOKED, !near);
    pick_out(scene, circle, cursor, ROLE_CURSOR, true);

    const double reach = circle->radius + (circle->named ? circle->room : 0) + name_gap(scene);
    const Box box = {circle->centre.x - reach, circle->centre.y - reach, 2 * reach, 2 * reach};
    scene_target(scene, (Target){.kind = TARGET_RING,
                                 .box = box,
                                 .order = circle->order,
                                 .first_angle = circle_place_angle(circle, 0),
                                 .angle_step = pitch / (TURN * circle->radius)});
}
