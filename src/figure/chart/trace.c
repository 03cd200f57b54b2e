#include "figure/chart/trace.h"

#include "figure/chart/chart.h"

enum { GUTTER_LETTERS = 6, LEAST_LINES = 5, LEAST_LETTERS = 26 };

// Slides all take their scales from the last one.
static const Trace *scaling_trace(const Subject *subject)
{
    return subject->last_trace ? subject->last_trace : &subject->snapshot->trace;
}

static ChartAxis step_axis(const Trace *trace)
{
    const double last = trace->count ? (double)trace->steps[trace->count - 1] : 0;
    return (ChartAxis){.label = "step", .high = fmax(last, 10), .whole = true};
}

// Shares keep their whole range, so that a flat curve is not magnified into noise.
static ChartAxis value_axis(const Trace *trace, size_t curve)
{
    ChartAxis axis = axis_empty(NULL);
    axis.widen = true;
    axis.whole = true;
    for (size_t i = 0; i < trace->count; i++) {
        const double value = trace->values[curve][i];
        axis_include(&axis, value);
        axis.whole = axis.whole && value == floor(value);
    }
    if (axis.low >= -1 && axis.high <= 1) {
        axis.low = axis.low < 0 ? -1 : 0;
        axis.high = 1;
    } else if (trace->uses_truth[curve]) {
        axis_include(&axis, 0);
    }
    return axis;
}

static void draw_curve(Scene *scene, Box box, const Subject *subject, size_t curve, ChartAxis steps)
{
    const Trace *trace = &subject->snapshot->trace;
    char latest[32] = "";
    if (trace->count) {
        const double value = trace->values[curve][trace->count - 1];
        const int decimals = value == floor(value) ? 0 : fabs(value) < 10 ? 3 : 1;
        TEXT_FORMAT(latest, "%.*f", decimals, value);
    }
    figure_heading(scene, &box, trace->labels[curve], latest);
    Chart chart;
    const ChartLayout layout = {steps, value_axis(scaling_trace(subject), curve),
                                .gutter = GUTTER_LETTERS};
    if (!chart_open(&chart, scene, box, layout) || !trace->count) {
        return;
    }
    Point values[TRACE_POINTS + 1];
    for (size_t i = 0; i < trace->count; i++) {
        values[i] = (Point){(double)trace->steps[i], trace->values[curve][i]};
    }
    // Each has a chart to itself, and other colours mean sides or errors in the pictures beside it.
    const Ink ink = ROLE_ACCENT;
    chart_curve(&chart, values, trace->count, (Pen){.ink = ink, .weight = LINE_MEDIUM});
    scene_marker(scene, chart_point(&chart, values[trace->count - 1]), MARKER_DISC, 0, ink);
}

// The curves that may be seen. Returns how many.
static size_t list_curves(const Trace *trace, bool hide_truth, size_t *shown)
{
    size_t count = 0;
    for (size_t curve = 0; curve < trace->curve_count; curve++) {
        if (!trace->uses_truth[curve] || !hide_truth) {
            shown[count++] = curve;
        }
    }
    return count;
}

bool trace_has_curves(const Trace *trace, bool hide_truth)
{
    return list_curves(trace, hide_truth, (size_t[TRACE_CURVES]){0}) > 0;
}

bool figure_trace(Scene *scene, Box box, const Subject *subject, Error *error)
{
    size_t shown[TRACE_CURVES] = {0};
    size_t count = list_curves(&subject->snapshot->trace, subject->viewpoint.hide_truth, shown);
    if (count == 0) {
        return error_set(error, "there is no trace, because no algorithm has run here");
    }
    const bool stacked = box.width < 3.5 * box.height;
    // Fewer charts that can be read are better than all of them squeezed.
    const double room = stacked ? (box.height / scene->medium.line - 1) / LEAST_LINES
                                : box.width / scene->medium.letter / LEAST_LETTERS;
    count = (size_t)fmax(1, fmin((double)count, room));
    const double foot = chart_foot(scene, box.height / (double)count);
    for (size_t i = 0; i < count; i++) {
        ChartAxis steps = step_axis(scaling_trace(subject));
        steps.bare = stacked && i + 1 < count;
        Box panel = stacked ? box : chart_panel(scene, box, count, i, 0.01);
        if (steps.bare) {
            const double height = fmax(0, box.height - foot) / (double)(count - i);
            const double line = scene->medium.cells ? scene->medium.line : 1;
            panel = box_cut_top(&box, floor(height / line) * line);
            const bool roomy = panel.height >= 7 * scene->medium.line;
            box_cut_bottom(&panel, scene_lines(scene, scene->medium.cells && roomy ? 1 : 0.4));
        }
        draw_curve(scene, panel, subject, shown[i], steps);
    }
    return true;
}
