// The observed graph on a circle, in the input's order and in the answer's.
#include "figure/graph/circle.h"

#include "figure/subject/groups_legend.h"
#include "graph/places.h"

static const Answer *answer_of(const Circle *circle)
{
    return &circle->subject->snapshot->stage.answer;
}

// A vertex keeps its colour in both pictures, so the eye can follow it.
static Ink vertex_ink(const Circle *circle, Vertex v)
{
    const Answer *answer = answer_of(circle);
    const Groups *known = &circle->subject->snapshot->instance->groups;
    if (known->labels) {
        return ink_label(known->labels[v]);
    }
    if (answer->kind == ANSWER_LABELS) {
        return ink_label(answer_label(answer, v));
    }
    if (answer->kind == ANSWER_ORDER && !answer_is_placed(answer, answer->position[v])) {
        return ROLE_EDGE;
    }
    return ink_ramp(RAMP_CYCLE, (double)answer->position[v] / (double)answer->n);
}

// Whether the answer accounts for an edge: it lies in the band, or within a side.
static bool is_explained(const Circle *circle, Pair pair)
{
    const Answer *answer = answer_of(circle);
    const size_t k = circle->subject->snapshot->instance->problem.scoring.band.k;
    if (answer->kind == ANSWER_LABELS) {
        return answer_label(answer, pair.u) &&
               answer_label(answer, pair.u) == answer_label(answer, pair.v);
    }
    const size_t apart =
        places_apart(answer->position[pair.u], answer->position[pair.v], answer->n, SHAPE_RING);
    return answer->kind == ANSWER_ORDER ? answer_joins(answer, k, pair.u, pair.v) : apart <= k;
}

static bool is_long(const Circle *circle, Pair pair)
{
    return 16 * circle_lag(circle, pair.u, pair.v) > circle->n;
}

static void draw_edge(Scene *scene, const Circle *circle, Pair pair, bool explained, size_t crowd)
{
    const size_t k = circle->subject->snapshot->instance->problem.scoring.band.k;
    const size_t lag = circle_lag(circle, pair.u, pair.v);
    const Pen pen = explained ? (Pen){.ink = vertex_ink(circle, pair.u), .fade = 0.1F}
                              : (Pen){.ink = ROLE_EDGE, .weight = LINE_HAIR, .fade = 0.4F};
    // The rim would cover a shorter one.
    if (400 * lag >= circle->n) {
        circle_chord(scene, circle, pair.u, pair.v,
                     circle_crowded_pen(scene, pen, lag > 2 * k ? crowd : 0));
    }
}

// Draws the sample of edges, but its long ones only up to a limit. Says in `note` what it drew.
static void draw_edges(Scene *scene, const Circle *circle, char *note, size_t size)
{
    enum { ALWAYS_WHOLE = 130, MOST_ON_SCREEN = 2000 };
    const FigureCache *cache = circle->subject->cache;
    const size_t count = scene->medium.screen && cache->edge_count > MOST_ON_SCREEN
                             ? MOST_ON_SCREEN
                             : cache->edge_count;
    const size_t limit = count <= ALWAYS_WHOLE ? count : circle_chord_limit(scene, circle);
    size_t end = 0;
    size_t crowd = 0;
    for (; end < count && crowd + is_long(circle, cache->edges[end]) <= limit; end++) {
        crowd += is_long(circle, cache->edges[end]);
    }
    for (int explained = 0; explained <= 1; explained++) {
        for (size_t i = 0; i < count; i++) {
            const Pair pair = cache->edges[i];
            if ((i < end || !is_long(circle, pair)) && is_explained(circle, pair) == explained) {
                draw_edge(scene, circle, pair, explained, crowd);
            }
        }
    }
    if ((double)end < cache->edge_total) {
        text_format(note, size, "%.2g%% of %sedges",
                    fmin(99, 100 * (double)end / cache->edge_total), end < count ? "long " : "");
    } else {
        text_format(note, size, "%zu edge%s", end, text_plural(end));
    }
}

static void draw_marks(Scene *scene, const Circle *circle)
{
    const size_t most = scene->medium.cells ? (size_t)circle->radius : 100;
    const Subject *subject = circle->subject;
    const FigureCache *cache = subject->cache;
    const Weights *weights = &subject->snapshot->instance->observed;
    const Move *move = snapshot_live_move(subject->snapshot);
    // A few dozen chords would fill a terminal's circle.
    const bool floods = move && scene->medium.cells && (double)move->cell_count > circle->radius;
    for (size_t i = 0; move && !floods && i < move->cell_count; i++) {
        const Pair pair = move->cells[i];
        if (cache->spread.sign * weights_at(weights, pair.u, pair.v) > cache->edge_level) {
            circle_chord(scene, circle, pair.u, pair.v,
                         (Pen){.ink = ROLE_LOOKED, .weight = LINE_MEDIUM});
        }
    }
    const Vertex cursor = viewpoint_vertex(&subject->viewpoint, subject->snapshot);
    const Row row = cursor == NO_VERTEX ? (Row){0} : weights_row(weights, cursor);
    for (size_t i = 0, drawn = 0; i < row.count && drawn < most; i++) {
        if (cache->spread.sign * row.values[i] > cache->edge_level &&
            row_column(row, i) != cursor) {
            circle_chord(scene, circle, cursor, row_column(row, i), (Pen){.ink = ROLE_CURSOR});
            drawn++;
        }
    }
}

// A stroke across the rim wherever one piece or community ends, unless they would crowd it.
static void draw_boundaries(Scene *scene, const Circle *circle)
{
    const Stage *stage = &circle->subject->snapshot->stage;
    const Answer *answer = &stage->answer;
    const bool labelled = answer->kind == ANSWER_LABELS;
    if (!labelled && (answer->kind != ANSWER_ORDER || stage->status != RUN_DONE)) {
        return;
    }
    const double reach = (scene->medium.cells ? 0.75 : 0.55) * scene->medium.line;
    double last = -1;
    for (size_t place = 0; place + !labelled < answer->n; place++) {
        const Vertex next = answer->order[place + 1 < answer->n ? place + 1 : 0];
        if (labelled ? answer_label(answer, answer->order[place]) == answer_label(answer, next)
                     : answer->linked[place]) {
            continue;
        }
        const double angle = circle_place_angle(circle, (double)place + 0.5);
        if ((angle - last) * TURN * circle->radius > reach) {
            last = angle;
            scene_line(scene, point_on_circle(circle->centre, circle->radius - reach, angle),
                       point_on_circle(circle->centre, circle->radius + 0.6 * reach, angle),
                       (Pen){.ink = ROLE_TITLE, .weight = LINE_MEDIUM});
        }
    }
}

static void draw_panel(Scene *scene, Box box, const Subject *subject, bool after)
{
    const Answer *answer = &subject->snapshot->stage.answer;
    Box heading = box_cut_top(&box, scene_lines(scene, 1.2));
    const Circle circle = circle_fit(scene, box, subject, after ? answer : NULL, 0);
    if (circle.radius < 1) {
        return;
    }
    char note[64];
    draw_edges(scene, &circle, note, sizeof note);
    draw_marks(scene, &circle);
    if (after) {
        draw_boundaries(scene, &circle);
    }
    circle_draw_vertices(scene, &circle, vertex_ink, LINE_THICK);

    const char *sorted = answer->labels  ? "Sorted by group"
                         : answer->sides ? "Sorted by side"
                                         : "Reordered";
    figure_heading(scene, &heading, after ? sorted : "Observed", note);
}

static Legend make_legend(const Subject *subject, bool brief)
{
    const FigureCache *cache = subject->cache;
    const Pen other = {.ink = ROLE_EDGE, .weight = LINE_HAIR};
    Legend legend = {0};
    const Instance *instance = subject->snapshot->instance;
    if (instance->groups.labels) {
        const bool labelled = subject->snapshot->stage.answer.kind == ANSWER_LABELS;
        legend_hues(&legend, labelled ? "within a found community" : "in the band");
        legend_line(&legend, other, brief ? "other" : "other edge");
        return legend;
    }
    if (subject->snapshot->stage.answer.labels) {
        legend_hues(&legend, brief ? "within" : "within a group, in its colour");
        legend_line(&legend, other, "across");
        return legend;
    }
    if (subject->snapshot->stage.answer.sides) {
        legend_line(&legend, (Pen){.ink = ROLE_PLUS, .weight = LINE_MEDIUM},
                    brief ? "+1" : "within +1");
        legend_line(&legend, (Pen){.ink = ROLE_MINUS, .weight = LINE_MEDIUM},
                    brief ? "−1" : "within −1");
        legend_line(&legend, other, "across");
        return legend;
    }
    legend_hues(&legend, brief ? "in band" : "in the band, coloured by place");
    if (cache->edge_level > cache->spread.least && !brief && instance->converted) {
        legend_line(&legend, other, "other distance below %.3g", instance->far - cache->edge_level);
    } else if (cache->edge_level > cache->spread.least && !brief) {
        legend_line(&legend, other, "other weight %s %.3g",
                    cache->spread.sign > 0 ? "above" : "below",
                    cache->spread.sign * cache->edge_level);
    } else {
        legend_line(&legend, other, brief ? "other" : "other edge");
    }
    return legend;
}

static bool draw_graphs(Scene *scene, Box box, const Subject *subject, bool before, bool after,
                        Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    if (subject->snapshot->instance->observed.n == 0) {
        return error_set(error, "votes have no graph: see the figures heatmaps and spins");
    }
    const double line = scene->medium.line;
    const Legend legend = make_legend(subject, box.width < 66 * scene->medium.letter);
    legend_draw(scene, box_cut_bottom(&box, box.height < 6 * line ? 0 : line), &legend);
    const Groups *known = &subject->snapshot->instance->groups;
    Legend groups = {0};
    const double listed =
        groups_legend(&groups, scene, known->labels ? known : NULL, box.width, box.height / 10);
    legend_draw(scene, box_cut_bottom(&box, listed), &groups);
    box_cut_bottom(&box, scene_lines(scene, 0.3));

    const double count = before + after;
    const bool stacked = box.height > box.width;
    const double each = floor((stacked ? box.height : box.width) / count);
    for (int i = !before; i <= after; i++) {
        const Box panel = stacked ? box_cut_top(&box, each) : box_cut_left(&box, each);
        const double spare = fmax(0, (panel.width - panel.height) / 2 - 3 * line);
        draw_panel(scene, scene_snap(scene, box_inset(panel, spare, 0)), subject, i);
    }
    return pool_ok(&scene->pool, error);
}

bool figure_graph(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_graphs(scene, box, subject, true, true, error);
}

bool panel_graph_before(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_graphs(scene, box, subject, true, false, error);
}

bool panel_graph_after(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_graphs(scene, box, subject, false, true, error);
}
