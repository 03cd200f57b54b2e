// The `algorithm` figure: whatever plots the algorithm keeps in its stage.
#include "figure/chart/chart.h"
#include "figure/subject/figure.h"
#include "figure/subject/hit.h"

// More dots than this cannot be told apart, so an even share of them is drawn.
enum { MOST_DOTS = 20000, MOST_TARGETS = 2000 };

static Point point_of(const Series *series, size_t i)
{
    return (Point){series->points[i].x, series->points[i].y};
}

// Bars are evenly spaced, and centred on their points.
static double bar_width(const Series *series)
{
    return series->count > 1 ? fabs(point_of(series, 1).x - point_of(series, 0).x) : 1;
}

static void centre_on_zero(ChartLayout *layout)
{
    const double reach = 1.05 * fmax(fmax(-layout->x.low, layout->x.high), //
                                     fmax(-layout->y.low, layout->y.high));
    layout->x.low = layout->y.low = -reach;
    layout->x.high = layout->y.high = reach;
    layout->y.widen = false;
}

static ChartLayout plot_layout(const Plot *plot)
{
    ChartLayout layout = {axis_empty(plot->x_label), axis_empty(plot->y_label), plot->equal_axes,
                          0};
    layout.x.log = plot->log_x;
    layout.y.log = plot->log_y;
    layout.x.whole = layout.y.whole = layout.y.widen = true;
    for (const Series *series = plot->series; series < plot->series + plot->series_count;
         series++) {
        const double half = series->style == SERIES_BARS ? bar_width(series) / 2 : 0;
        for (size_t i = 0; i < series->count; i++) {
            const Point value = point_of(series, i);
            axis_include(&layout.x, value.x - half);
            axis_include(&layout.x, value.x + half);
            axis_include(&layout.y, value.y);
            layout.x.whole = layout.x.whole && value.x == floor(value.x);
            layout.y.whole = layout.y.whole && value.y == floor(value.y);
        }
        if (series->style == SERIES_BARS) {
            layout.y.flush = true;
            axis_include(&layout.y, 0);
        }
    }
    if (plot->log_y && layout.y.flush) {
        // The lowest bar needs some height, and counts need no decade below one.
        layout.y.low = fmax(layout.y.low / 2, layout.y.whole ? 0.5 : layout.y.high * 1e-9);
        layout.y.high *= 2;
        layout.y.widen = false;
    }
    if (plot->marker_label) {
        axis_include(&layout.x, plot->marker);
    }
    if (plot->equal_axes && !plot->log_y) {
        centre_on_zero(&layout);
    }
    return layout;
}

static void draw_bars(const Chart *chart, const Series *series, Ink ink)
{
    Point *outline = POOL_ARRAY(&chart->scene->pool, 2 * series->count + 2, Point);
    if (!outline || !series->count) {
        return;
    }
    const double half = bar_width(series) / 2;
    size_t count = 0;
    outline[count++] = (Point){point_of(series, 0).x - half, 0};
    for (size_t i = 0; i < series->count; i++) {
        const Point value = point_of(series, i);
        outline[count++] = (Point){value.x - half, value.y};
        outline[count++] = (Point){value.x + half, value.y};
    }
    outline[count] = (Point){outline[count - 1].x, 0};
    count++;
    const bool cells = chart->scene->medium.cells;
    chart_area(chart, outline, count, (Pen){.ink = ink, .fade = cells ? 0 : 0.55F});
    if (!cells) {
        chart_curve(chart, outline, count, (Pen){.ink = ink});
    }
}

static void draw_line(const Chart *chart, const Series *series, Ink ink)
{
    Point *values = POOL_ARRAY(&chart->scene->pool, series->count, Point);
    for (size_t i = 0; values && i < series->count; i++) {
        values[i] = point_of(series, i);
        if (chart->y.log && values[i].y < chart->y.low) {
            values[i].y = NAN;
        }
    }
    if (values) {

        chart_curve(chart, values, series->count, (Pen){.ink = ink, .weight = LINE_MEDIUM});
    }
}

// Bars are grey under curves, so that the curves stand out.
static Ink series_ink(const Plot *plot, size_t index)
{
    const bool backdrop = plot->series[0].style == SERIES_BARS && plot->series_count > 1 &&
                          plot->series[1].style == SERIES_LINE;
    return !backdrop ? ink_series(index) : index ? ink_series(index - 1) : ROLE_FRAME;
}

// The truth by which to colour a series, or NULL.
static const Answer *colouring(const Series *series, const Subject *subject)
{
    const Answer *truth = viewpoint_truth(&subject->viewpoint, subject->snapshot->instance);
    return series->style == SERIES_VERTICES && truth && truth->n == series->count ? truth : NULL;
}

static void draw_dots(const Chart *chart, const Series *series, Ink ink, const Subject *subject)
{
    Scene *scene = chart->scene;
    const Answer *truth = colouring(series, subject);
    const bool crowded =
        scene->medium.cells && 4 * (double)series->count > chart->area.width * chart->area.height;
    const double size = scene->medium.line * fmin(0.45, fmax(0.1, 7 / sqrt((double)series->count)));
    for (size_t i = 0; i < series->count; i += series->count / MOST_DOTS + 1) {
        const Point at = chart_point(chart, point_of(series, i));
        if (truth) {
            ink = truth->kind == ANSWER_LABELS
                      ? ink_label(answer_label(truth, (Vertex)i))
                      : ink_ramp(RAMP_CYCLE, truth->position[i] / (double)truth->n);
        }
        scene_marker(scene, at, crowded ? MARKER_DOT : MARKER_DISC, size, ink);
        if (series->style == SERIES_VERTICES && series->count <= MOST_TARGETS) {
            scene_target_vertex(scene, at, scene->medium.line / 2, (Vertex)i);
        }
    }
    const Snapshot *snapshot = subject->snapshot;
    if (series->style == SERIES_VERTICES && snapshot->has_move &&
        snapshot->move.subject < series->count) {
        scene_marker(scene, chart_point(chart, point_of(series, snapshot->move.subject)),
                     MARKER_RING, scene->medium.line, ROLE_LOOKED);
    }
}

static void draw_key(Scene *scene, Box *box, const Plot *plot, const Subject *subject)
{
    Legend legend = {0};
    for (size_t i = 0; i < plot->series_count; i++) {
        const Series *series = &plot->series[i];
        const Answer *truth = colouring(series, subject);
        if (truth && truth->kind == ANSWER_LABELS) {
            legend_marker(&legend, MARKER_DISC, ROLE_PLUS, "true side +1");
            legend_marker(&legend, MARKER_DISC, ROLE_MINUS, "true side -1");
        } else if (truth && box->height >= 8 * scene->medium.line) {
            char last[24];
            TEXT_FORMAT(last, "%zu", truth->n);
            const double height = (scene->medium.cells ? 1 : 1.4) * scene->medium.line;
            legend_ramp(scene, box_cut_bottom(box, height), RAMP_CYCLE, "true place", "1", last);
        } else if (truth || !series->label) {
            continue;
        } else if (series->style == SERIES_BARS) {
            legend_fill(&legend, series_ink(plot, i), "%s", series->label);
        } else if (series->style == SERIES_LINE) {
            legend_line(&legend, (Pen){.ink = series_ink(plot, i), .weight = LINE_MEDIUM}, "%s",
                        series->label);
        } else {
            legend_marker(&legend, MARKER_DISC, series_ink(plot, i), "%s", series->label);
        }
    }
    chart_legend(scene, box, &legend);
}

static void draw_plot(Scene *scene, Box box, const Plot *plot, const Subject *subject)
{
    figure_heading(scene, &box, plot->title ? plot->title : "",
                   scene->medium.cells ? plot->y_label : NULL);
    draw_key(scene, &box, plot, subject);
    Chart chart;
    if (!chart_open(&chart, scene, box, plot_layout(plot))) {
        return;
    }
    for (size_t i = 0; i < plot->series_count; i++) {
        const Series *series = &plot->series[i];
        if (series->style == SERIES_BARS) {
            draw_bars(&chart, series, series_ink(plot, i));
        } else if (series->style == SERIES_LINE) {
            draw_line(&chart, series, series_ink(plot, i));
        } else {
            draw_dots(&chart, series, series_ink(plot, i), subject);
        }
    }
    if (plot->marker_label) {
        char label[96];
        TEXT_FORMAT(label, fabs(plot->marker) < 1000 ? "%s %.3g" : "%s %.0f", plot->marker_label,
                    plot->marker);
        chart_upright(&chart, plot->marker, (Pen){.ink = ROLE_TITLE, .weight = LINE_MEDIUM});
        chart_flag(&chart, plot->marker, true, true, ROLE_TITLE, label);
    }
}

bool figure_algorithm(Scene *scene, Box box, const Subject *subject, Error *error)
{
    const Plot *shown[STAGE_PLOTS];
    size_t count = 0;
    for (size_t i = 0; i < STAGE_PLOTS; i++) {
        if (subject->snapshot->stage.plots[i].series_count) {
            shown[count++] = &subject->snapshot->stage.plots[i];
        }
    }
    if (count == 0) {
        return error_set(error, "the algorithm has no plot of its own at this step; the figure "
                                "`trace` shows its progress");
    }
    // A small pane does better with one legible plot than with two cramped ones.
    const Box half = chart_panel(scene, box, count, 0, 1.3);
    if (half.width < 24 * scene->medium.letter ||
        half.height < (shown[0]->equal_axes ? 12 : 8) * scene->medium.line) {
        count = 1;
    }
    for (size_t i = 0; i < count; i++) {
        draw_plot(scene, chart_panel(scene, box, count, i, 1.3), shown[i], subject);
    }
    return true;
}
