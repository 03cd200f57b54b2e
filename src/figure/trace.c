// The `trace` figure: measures of a run against its steps, one chart above another.
#include "figure/chart.h"
#include "figure/figure.h"

enum { GUTTER_LETTERS = 6 };

static ChartAxis step_axis(const Subject *subject)
{
    const Stage *stage = &subject->snapshot->stage;
    const uint64_t last = subject->slide && stage->planned > stage->moves ? stage->planned //
                                                                          : stage->moves;
    return (ChartAxis){.label = "step", .high = fmax((double)last, 10), .whole = true};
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

static void draw_curve(Scene *scene, Box box, const Trace *trace, size_t curve, ChartAxis steps)
{
    char latest[32] = "";
    if (trace->count) {
        const double value = trace->values[curve][trace->count - 1];
        const int decimals = value == floor(value) ? 0 : fabs(value) < 10 ? 3 : 1;
        TEXT_FORMAT(latest, "%.*f", decimals, value);
    }
    figure_heading(scene, &box, trace->labels[curve], latest);
    Chart chart;
    const ChartLayout layout = {steps, value_axis(trace, curve), .gutter = GUTTER_LETTERS};
    if (!chart_open(&chart, scene, box, layout) || !trace->count) {
        return;
    }
    Point values[TRACE_POINTS + 1];
    for (size_t i = 0; i < trace->count; i++) {
        values[i] = (Point){(double)trace->steps[i], trace->values[curve][i]};
    }
    const Ink ink = ink_series(curve);

    chart_curve(&chart, values, trace->count, (Pen){.ink = ink, .weight = WEIGHT_MEDIUM});
    scene_marker(scene, chart_point(&chart, values[trace->count - 1]), MARKER_DISC, 0, ink);
}

bool figure_trace(Scene *scene, Box box, const Subject *subject, Error *error)
{
    const Trace *trace = &subject->snapshot->trace;
    size_t shown[TRACE_CURVES];
    size_t count = 0;
    for (size_t curve = 0; curve < trace->curve_count; curve++) {
        if (!trace->uses_truth[curve] || !subject->viewpoint.hide_truth) {
            shown[count++] = curve;
        }
    }
    if (count == 0) {
        return error_set(error, "there is no trace, because no algorithm has run here");
    }
    const bool stacked = box.width < 3.5 * box.height;
    const double foot = chart_foot(scene, box.height / (double)count);
    for (size_t i = 0; i < count; i++) {
        ChartAxis steps = step_axis(subject);
        steps.bare = stacked && i + 1 < count;
        Box panel = stacked ? box : chart_panel(scene, box, count, i, 0.01);
        if (steps.bare) {
            const double height = fmax(0, box.height - foot) / (double)(count - i);
            const double line = scene->medium.cells ? scene->medium.line : 1;
            panel = box_cut_top(&box, floor(height / line) * line);
            box_cut_bottom(&panel, scene->medium.cells ? 0 : 0.4 * scene->medium.line);
        }
        draw_curve(scene, panel, trace, shown[i], steps);
    }
    return true;
}
