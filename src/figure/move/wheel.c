#include "figure/move/wheel.h"

#include <stdlib.h>

typedef struct PolarPoint {
    double turns, radius;
} PolarPoint;

static int by_angle(const void *a, const void *b)
{
    const PolarPoint *p = a, *q = b;
    return p->turns != q->turns ? (p->turns > q->turns ? 1 : -1) : p->radius > q->radius ? 1 : -1;
}

// How many seats fit on circles `pitch` apart, from `outer` in to `inner`.
static size_t capacity(double outer, double inner, double pitch)
{
    size_t seats = 0;
    for (size_t ring = 0; ring == 0 || outer - pitch * (double)ring >= inner; ring++) {
        seats += (size_t)fmax(1, TURN * (outer - pitch * (double)ring) / pitch);
    }
    return seats < WHEEL_SEATS ? seats : WHEEL_SEATS;
}

// As in a diagram of a parliament: the circles are equally full, and the seats go by angle.
static void place_seats(Wheel *wheel, double outer, double pitch)
{
    size_t rings = 1;
    while (capacity(outer, outer - pitch * ((double)rings - 0.5), pitch) < wheel->count) {
        rings++;
    }
    PolarPoint seats[WHEEL_SEATS];
    double lengths = (double)rings * (outer - pitch * (double)(rings - 1) / 2);
    for (size_t ring = 0, taken = 0; ring < rings; ring++) {
        const double radius = outer - pitch * (double)ring;
        const size_t left = wheel->count - taken;
        const size_t here =
            ring + 1 == rings ? left : (size_t)lround((double)left * radius / lengths);
        for (size_t i = 0; i < here; i++) {
            seats[taken++] = (PolarPoint){((double)i + 0.5) / (double)here, radius};
        }
        lengths -= radius;
    }
    qsort(seats, wheel->count, sizeof *seats, by_angle);
    for (size_t i = 0; i < wheel->count; i++) {
        wheel->seats[i] = point_on_circle(wheel->centre, seats[i].radius, seats[i].turns);
    }
}

void wheel_lay_out(Wheel *wheel, const CloseUp *up, Box box, size_t neighbours)
{
    const double half = fmax(fmin(box.width, box.height - up->cells) / 2, 2 * up->line);
    const double largest = up->cells ? 2 : fmin(0.85 * up->line, 0.16 * half);
    const double smallest = up->cells ? 1 : 0.14 * up->line;
    wheel->centre =
        closeup_snap(up, (Point){box_centre(box).x, box_centre(box).y - 0.5 * up->cells});
    wheel->hub = closeup_node_size(up, up->cells ? 3 : 0.25 * half, 0.9 * half);
    const double inner = up->cells ? 6 : 0.48 * half;
    const double spacing = up->cells ? 2.1 : 2.3;
    const double ring_dot = TURN * half / (spacing * (double)neighbours + TURN);
    wheel->spoked = ring_dot >= (up->cells ? 1.5 : 0.36 * up->line);
    wheel->dot =
        wheel->spoked ? fmin(largest, ring_dot) : fmax(smallest, up->cells ? 0 : 0.36 * up->line);
    while (wheel->dot > smallest &&
           capacity(half - wheel->dot, inner, spacing * wheel->dot) < neighbours) {
        wheel->dot *= 0.95;
    }
    const double outer = half - wheel->dot, pitch = spacing * wheel->dot;
    const size_t room = capacity(outer, inner, pitch);
    wheel->each = neighbours ? (neighbours + room - 1) / room : 1;
    wheel->count = (neighbours + wheel->each - 1) / wheel->each;
    place_seats(wheel, outer, pitch);
}

void wheel_draw_seat(const Wheel *wheel, const CloseUp *up, size_t seat, Ink ink, const char *sign,
                     double size)
{
    const Point at = wheel->seats[seat];
    Pen pen = closeup_pen(up, ink, wheel->spoked ? LINE_THIN : LINE_HAIR);
    pen.fade = wheel->spoked ? 0.35F : 0.75F;
    if (wheel->spoked || !up->cells) {
        const double reach = point_distance(wheel->centre, at);
        scene_line(up->scene, wheel->centre,
                   point_between(wheel->centre, at, 1 - 0.5 * wheel->dot / reach), pen);
    }
    if (up->cells) {
        const Point cell = {floor(at.x) + 0.5, scene_text_row(up->scene, at.y)};
        closeup_node(up, cell, (NodeSize){1, wheel->spoked ? 1.5 : 0.5}, ink, false, sign);
    } else {
        const double radius = wheel->dot * (0.45 + 0.55 * size);
        closeup_node(up, at, (NodeSize){radius, radius}, ink, false,
                     radius >= 0.35 * up->line ? sign : "");
    }
}

Box wheel_cut_box(const CloseUp *up, Box *box, Box *caption)
{
    Box wheel = scene_snap(
        up->scene, box_cut_left(box, fmin(0.36 * box->width, box->height + 4 * up->letter)));
    box_cut_left(box, 3 * up->letter);
    *box = scene_snap(up->scene, *box);
    wheel = scene_snap(up->scene,
                       box_inset(wheel, 0, fmax(0, wheel.height - wheel.width - 2 * up->line) / 2));
    *caption = box_cut_bottom(&wheel, up->line);
    return box_inset(wheel, 0, up->cells ? 0 : 0.3 * up->line);
}

void wheel_finish(const Wheel *wheel, const CloseUp *up, Box caption, const char *words)
{
    closeup_vertex(up, wheel->centre, wheel->hub, up->move->subject);
    Font font = closeup_font(up, ROLE_TEXT, ALIGN_CENTRE, false);
    font.room = caption.width + 2 * up->letter;
    if (wheel->each > 1) {
        scene_text(up->scene, box_centre(caption), font, "a dot is %zu neighbours", wheel->each);
    } else {
        scene_text(up->scene, box_centre(caption), font, "%s", words);
    }
}
