// The difference graph, as in Figure 3 of Ding, Wu, Xu and Yang: vertices on the true ring, the
// planted edges that the answer lacks in thick red, and its other edges in thin blue.
#include "figure/graph/circle.h"
#include "figure/graph/edge_marks.h"
#include "figure/graph/stretches.h"
#include "figure/spins/sides.h"

// Room for enlarged stretches, in equal boxes.
typedef struct InsetGrid {
    Box box;
    size_t rows, columns;
} InsetGrid;

static Ink vertex_ink(const Circle *circle, Vertex v)
{
    const Answer *answer = &circle->subject->snapshot->stage.answer;
    const bool waits =
        answer->kind == ANSWER_ORDER && !answer_is_placed(answer, answer->position[v]);
    return circle->n > 150 ? (waits ? ROLE_GRID : ROLE_EDGE) : waits ? ROLE_EDGE : ROLE_TITLE;
}

// Whether an edge between neighbours is too small to see on the ring.
static bool is_crowded(const Scene *scene, const Circle *circle)
{
    return circle_pitch(circle) < (scene->medium.cells ? 2.5 : 0.7 * scene->medium.line);
}

// Returns whether all were drawn.
static bool draw_spurious(Scene *scene, const Circle *circle)
{
    const Difference *difference = &circle->subject->snapshot->difference;
    const size_t limit = 2 * circle_chord_limit(scene, circle);
    const size_t stride = 1 + difference->spurious / (8 * limit + 1);
    size_t long_count = 0;
    for (size_t i = 0; i < difference->spurious; i += stride) {
        long_count +=
            16 * circle_lag(circle, difference->blue[i].u, difference->blue[i].v) > circle->n;
    }
    const size_t thinning = 1 + long_count / (limit + 1);
    for (size_t i = 0; i < difference->spurious; i += stride * thinning) {
        const Edge edge = difference->blue[i];
        circle_chord(scene, circle, edge.u, edge.v,
                     circle_crowded_pen(scene, difference_pen(edge, false), long_count / thinning));
    }
    return stride * thinning == 1;
}

// On a crowded ring a missed edge is a tick across the rim, one for each dot of it at most.
static void draw_missed(Scene *scene, const Circle *circle, bool crowded)
{
    enum { TICKS = 720, MOST_READ = 20000 };
    const Difference *difference = &circle->subject->snapshot->difference;
    const double reach = scene->medium.cells ? 0.75 : 0.3 * scene->medium.line;
    bool ticked[TICKS] = {false};
    for (size_t i = 0; i < difference->missed; i += 1 + difference->missed / MOST_READ) {
        const Edge edge = difference->red[i];
        const Pen pen = difference_pen(edge, true);
        const double angle = circle_angle(circle, edge.u);
        if (!crowded) {
            circle_chord(scene, circle, edge.u, edge.v, pen);
        } else if (!ticked[(size_t)(angle * TICKS)]) {
            ticked[(size_t)(angle * TICKS)] = true;
            scene_line(scene, point_on_circle(circle->centre, circle->radius - reach, angle),
                       point_on_circle(circle->centre, circle->radius + reach, angle),
                       (Pen){.ink = pen.ink, .weight = pen.weight});
        }
    }
}

static void draw_letters(Scene *scene, const Circle *circle, const Stretches *stretches)
{
    const double line = scene->medium.line;
    const double radius = circle->radius + (circle->named         ? -line
                                            : scene->medium.cells ? 2.6
                                                                  : 0.85 * line);
    const double apart = 0.9 * line / (TURN * radius);
    double angle = -1;
    for (size_t i = 0; i < stretches->count; i++) {
        const Stretch *stretch = &stretches->at[i];
        const double own = circle_place_angle(
            circle, (double)((stretch->first + stretch->length / 2) % circle->n));
        angle = own > angle - 0.25 ? fmax(angle + apart, own) : own;
        scene_text(
            scene, point_on_circle(circle->centre, radius, angle),
            (Font){.ink = ROLE_TITLE, .align = ALIGN_CENTRE, .bold = true, .backed = circle->named},
            "%c", (char)('A' + i));
    }
}

// Takes what the ring does not need: beside it, or below it in a tall box.
static InsetGrid make_inset_grid(const Scene *scene, Box *box)
{
    const double line = scene->medium.line;
    const double least_width = 24 * scene->medium.letter;
    const double least_height = (scene->medium.cells ? 7 : 5) * line;
    Box rest = *box;
    InsetGrid insets = {0};
    if (box->width >= box->height) {
        insets.box = box_cut_right(&rest, fmax(box->width - box->height - line, 0.4 * box->width));
    } else {
        insets.box = box_cut_bottom(&rest, fmax(box->height - box->width, 0.3 * box->height));
    }
    if (insets.box.width >= least_width && insets.box.height >= least_height) {
        insets.rows = (size_t)fmin(insets.box.height / least_height, MOST_STRETCHES / 2.0);
        insets.columns = insets.box.width >= 4 * least_width ? 2 : 1;
        *box = rest;
    }
    return insets;
}

static void draw_insets(Scene *scene, InsetGrid insets, const Subject *subject,
                        const Stretches *stretches)
{
    const double line = scene->medium.line;
    const size_t columns = stretches->count > insets.rows ? insets.columns : 1;
    const size_t rows = (stretches->count + columns - 1) / columns;
    const double width = insets.box.width / (double)columns;
    const double height = fmin(insets.box.height / (double)rows, 11 * line);
    const double top = insets.box.y + (insets.box.height - height * (double)rows) / 2;
    const double gap = scene->medium.cells ? 0 : 0.2 * line;
    Box boxes[MOST_STRETCHES];
    for (size_t i = 0; i < stretches->count; i++) {
        const size_t row = i / columns;
        const Box box = {insets.box.x + width * (double)(i % columns), top + height * (double)row,
                         width, height};
        boxes[i] = scene_snap(scene, box_inset(box, gap, gap));
    }
    stretches_draw(scene, boxes, subject, stretches);
}

static Legend make_legend(const Snapshot *snapshot)
{
    const Difference *difference = &snapshot->difference;
    Legend legend = {0};
    legend_difference(&legend, true, difference->missed, "missed");
    legend_difference(&legend, false, difference->spurious, "spurious");
    const Answer *answer = &snapshot->stage.answer;
    for (size_t i = 0; answer->kind == ANSWER_EDGES && i < answer->edge_count; i++) {
        if (difference_pen(answer->edges[i], false).dashed) {
            legend_half_edge(&legend);
            break;
        }
    }
    return legend;
}

static void draw_ring(Scene *scene, const Circle *circle, bool crowded, char *note, size_t size)
{
    const Snapshot *snapshot = circle->subject->snapshot;
    const Difference *difference = &snapshot->difference;

    const Pen guide = {
        .ink = scene->medium.cells ? ROLE_GRID : ROLE_FRAME, .weight = LINE_HAIR, .fade = 0.3F};
    scene_arc(scene, circle->centre, circle->radius, circle_place_angle(circle, 0),
              circle_place_angle(circle, (double)(circle->n - circle->open)), guide);

    // Chords go under the vertices, and ticks over them.
    if (!crowded) {
        draw_missed(scene, circle, false);
    }
    if (!draw_spurious(scene, circle)) {
        text_append(note, size, "; a sample of the edges");
    }
    circle_draw_vertices(scene, circle, vertex_ink, LINE_MEDIUM);
    if (crowded) {
        draw_missed(scene, circle, true);
    }
    if (difference->missed + difference->spurious == 0) {
        const char *waiting = snapshot->stage.moves ? "no error so far" : "nothing placed yet";
        const Font font = {.ink = difference->exact ? ROLE_GOOD : ROLE_MUTED,
                           .align = ALIGN_CENTRE,
                           .bold = difference->exact,
                           .room = 1.9 * circle->radius};
        scene_text(scene, circle->centre, font, "%s",
                   difference->exact ? "exact recovery" : waiting);
    }
}

static bool refuse_without_truth(const Instance *instance, Error *error)
{
    if (instance_truth(instance)) {
        return error_set(error, "the truth is hidden, so there is no difference to show");
    }
    return error_set(error, "a difference needs the truth: give --truth FILE%s",
                     instance->kind->truth_hint);
}

bool figure_diff(Scene *scene, Box box, const Subject *subject, Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    const Snapshot *snapshot = subject->snapshot;
    const Answer *truth = viewpoint_truth(&subject->viewpoint, snapshot->instance);
    if (!truth) {
        return refuse_without_truth(snapshot->instance, error);
    }
    if (truth->kind == ANSWER_LABELS) {
        return sides_draw_difference(scene, box, subject, error);
    }
    const double line = scene->medium.line;
    const Legend legend = make_legend(snapshot);
    Box heading = box_cut_top(&box, line);
    const Box below = box_cut_bottom(&box, box.height < 6 * line ? 0 : line);

    Circle circle = circle_fit(scene, box, subject, truth, 0);
    const bool crowded = is_crowded(scene, &circle);
    const bool wants_insets = crowded && (snapshot->difference.missed > 0 || subject->slide);
    const InsetGrid insets = wants_insets ? make_inset_grid(scene, &box) : (InsetGrid){0};
    circle = circle_fit(scene, box, subject, truth,
                        insets.rows ? (scene->medium.cells ? 3.6 : 1.4 * line) : 0);
    if (circle.radius < 1) {
        return true;
    }
    char note[128];
    TEXT_FORMAT(note, "on the true %s", circle.open ? "line" : "ring");
    draw_ring(scene, &circle, crowded, note, sizeof note);
    if (insets.rows > 0 && snapshot->difference.missed > 0) {

        const Stretches stretches = stretches_choose(
            subject, insets.rows * insets.columns,
            stretches_longest(scene, subject, insets.box.width / (double)insets.columns),
            &scene->pool);
        if (stretches.count > 0) {
            draw_letters(scene, &circle, &stretches);
            draw_insets(scene, insets, subject, &stretches);
        }
        if (stretches.found > stretches.count) {
            TEXT_APPEND(note, "; %zu of %zu places enlarged", stretches.count, stretches.found);
        }
    }
    figure_heading(scene, &heading, "Difference", note);
    legend_draw(scene, below, &legend);
    return pool_ok(&scene->pool, error);
}
