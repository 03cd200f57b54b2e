// The `positions` figure: each vertex's found place against its true place. A right order is a
// diagonal; a reversed stretch runs across it, a fold makes a V, and a misjoin is a leap.
#include "figure/chart/chart.h"
#include "figure/subject/figure.h"
#include "figure/subject/hit.h"
#include "graph/alignment.h"

enum { MOST_MARKERS = 4000, MOST_JUMPS = 30, MOST_TARGETS = 600 };

typedef struct Scatter {
    Chart chart;
    const Answer *truth, *answer;
    Alignment alignment;
} Scatter;

static const Pen jump_pen = {.ink = ROLE_MUTED, .weight = LINE_HAIR, .dashed = true};

static Point point_of(const Scatter *scatter, size_t place)
{
    return (Point){(double)scatter->truth->position[scatter->answer->order[place]] + 1,
                   (double)alignment_place(&scatter->alignment, place) + 1};
}

// Whether the answer goes from `place` to a vertex that is no neighbour in the truth.
static bool jumps_from(const Scatter *scatter, size_t place)
{
    const Answer *answer = scatter->answer;
    return answer->linked[place] && !answer_joins(scatter->truth, 1, answer->order[place],
                                                  answer->order[(place + 1) % answer->n]);
}

static size_t count_jumps(const Scatter *scatter)
{
    size_t jumps = 0;
    for (size_t place = 0; place < scatter->answer->n; place++) {
        jumps += jumps_from(scatter, place);
    }
    return jumps;
}

static void draw_jumps(const Scatter *scatter)
{
    const size_t n = scatter->answer->n;
    for (size_t place = 0; place < n; place++) {
        const Point ends[2] = {point_of(scatter, place), point_of(scatter, (place + 1) % n)};
        if (jumps_from(scatter, place) && fabs(ends[0].y - ends[1].y) == 1) {
            chart_curve(&scatter->chart, ends, 2, jump_pen);
        }
    }
}

// Those beside a jump are drawn last, and are thinned out apart, so that a lone error still shows.
static void draw_vertices(const Scatter *scatter, bool at_jumps, size_t how_many)
{
    Scene *scene = scatter->chart.scene;
    const Answer *answer = scatter->answer;
    const double line = scene->medium.line;
    const double size =
        fmin(0.5 * line, fmax(0.16 * line, 1.1 * scatter->chart.area.height / (double)answer->n));
    const size_t stride = 1 + how_many / MOST_MARKERS;
    for (size_t place = 0, seen = 0; place < answer->n; place++) {
        const bool wrong =
            jumps_from(scatter, place) || jumps_from(scatter, place_before(place, answer->n));
        if (!answer_is_placed(answer, place) || wrong != at_jumps || seen++ % stride != 0) {
            continue;
        }
        const Point at = chart_point(&scatter->chart, point_of(scatter, place));
        scene_marker(scene, at, scene->medium.cells ? MARKER_DOT : MARKER_DISC,
                     wrong ? fmax(size, 0.3 * line) : size, wrong ? ROLE_MISSED : ROLE_GOOD);
        if (answer->n <= MOST_TARGETS) {
            scene_target_vertex(scene, at, line / 2, answer->order[place]);
        }
    }
}

static void draw_focus(const Scatter *scatter, const Subject *subject)
{
    const Viewpoint *viewpoint = &subject->viewpoint;
    const Vertex pointed = viewpoint_vertex(viewpoint, subject->snapshot);
    for (size_t i = 0; i < viewpoint->focus_count && viewpoint->focus_count <= 2; i++) {
        const Point value = point_of(scatter, scatter->answer->position[viewpoint->focus[i]]);
        scene_marker(scatter->chart.scene, chart_point(&scatter->chart, value), MARKER_RING,
                     scatter->chart.scene->medium.line, ROLE_CURSOR);
    }
    if (pointed != NO_VERTEX && viewpoint->focus_count == 0) {
        chart_cursor(&scatter->chart, point_of(scatter, scatter->answer->position[pointed]));
    }
}

bool figure_positions(Scene *scene, Box box, const Subject *subject, Error *error)
{
    const Snapshot *snapshot = subject->snapshot;
    const Band *band = &snapshot->instance->problem.scoring.band;
    Scatter scatter = {.truth = viewpoint_truth(&subject->viewpoint, snapshot->instance),
                       .answer = &snapshot->stage.answer};
    if (scatter.answer->kind != ANSWER_ORDER) {
        return error_set(error, "only an order has places to plot; see --figure diff");
    }
    if (!scatter.truth) {
        return error_set(error, "true places need the truth: give --truth FILE%s",
                         snapshot->instance->kind->truth_hint);
    }
    if (!alignment_find(&scatter.alignment, scatter.truth, scatter.answer, band->shape)) {
        return error_out_of_memory(error);
    }
    const bool whole = snapshot->stage.status == RUN_DONE, cells = scene->medium.cells;
    const size_t n = scatter.answer->n, jumps = count_jumps(&scatter);
    char note[96] = "";
    if (whole) {
        TEXT_FORMAT(note, "mean shift %.3g", scatter.alignment.mean_shift);
        if (box.width > 72 * scene->medium.letter) {
            TEXT_APPEND(note, ", rank correlation %.3f",
                        floor(1e3 * scatter.alignment.rank_correlation) / 1e3);
        }
    } else {
        scatter.alignment = (Alignment){.n = n};
    }
    figure_heading(scene, &box, "Found place against true", note);
    const bool with_lines = !cells && jumps > 0 && jumps <= MOST_JUMPS;
    Legend legend = {0};
    legend_marker(&legend, MARKER_DISC, ROLE_GOOD, "in a right run");
    if (jumps > 0) {
        legend_marker(&legend, MARKER_DISC, ROLE_MISSED, "at a jump");
    }
    if (with_lines) {
        legend_line(&legend, jump_pen, "%zu jump%s", jumps, text_plural(jumps));
    }
    chart_legend(scene, &box, &legend);
    const ChartAxis x = {.label = "true place", .low = 1, .high = (double)n, .whole = true};
    ChartAxis y = x;
    y.label = "found place";
    if (chart_open(&scatter.chart, scene, box, (ChartLayout){x, y, false, 0})) {
        if (with_lines) {
            draw_jumps(&scatter);
        }
        draw_vertices(&scatter, false, n);
        draw_vertices(&scatter, true, 2 * jumps);
        draw_focus(&scatter, subject);
    }
    return true;
}
