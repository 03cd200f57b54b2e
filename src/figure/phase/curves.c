#include "figure/phase/curves.h"
#include "figure/scene/symbols.h"

enum { MOST_LIMITS = SWEEP_SERIES * SWEEP_GOALS, FORECAST_POINTS = 48, MOST_MARKERS = 40 };

// One series at one value of the second axis.
typedef struct Curve {
    size_t series, y;
    char name[64];
} Curve;

typedef struct Panel {
    size_t count;
    Curve curves[SWEEP_SERIES];
} Panel;

// A threshold, which several curves may share.
typedef struct Limit {
    double at;
    unsigned goals, curves; // a bit for each
} Limit;

static const MarkerShape shapes[] = {MARKER_DISC, MARKER_SQUARE, MARKER_TRIANGLE, MARKER_DIAMOND,
                                     MARKER_RING};
static const Pen limit_pen = {.ink = ROLE_TEXT, .dashed = true};
static const Pen forecast_pen = {.ink = ROLE_MUTED};

static void name_level(const SweepTable *table, size_t y, char *text, size_t size)
{
    text_format(text, size, "%s = %g", table->axes[1].name, table->axes[1].values[y]);
}

// Several series share a panel for each value of the second axis. A lone one has a curve for each.
static size_t panel_count(const SweepTable *table)
{
    return table->series_count > 1 ? table->axes[1].count : 1;
}

static Panel panel_make(const Phase *phase, size_t index)
{
    const SweepTable *table = phase->table;
    const bool lone = table->series_count == 1;
    Panel panel = {.count = lone ? table->axes[1].count : table->series_count};
    for (size_t i = 0; i < panel.count; i++) {
        Curve *curve = &panel.curves[i];
        *curve = (Curve){lone ? 0 : i, lone ? i : index, "measured"};
        if (!lone) {
            TEXT_FORMAT(curve->name, "%s", phase->names[i]);
        } else if (table->axis_count > 1) {
            name_level(table, i, curve->name, sizeof curve->name);
        }
    }
    return panel;
}

static size_t find_limits(const Phase *phase, const Panel *panel, const ChartAxis *x, Limit *limits)
{
    const double slack = (x->high - x->low) / 1000;
    size_t count = 0;
    for (size_t i = 0; i < panel->count; i++) {
        const SweepModel *swept = &phase->models[panel->curves[i].series];
        Goal goals[SWEEP_GOALS];
        const size_t goal_count = sweep_goals(swept->settings, phase->measure, goals);
        for (size_t j = 0; j < goal_count; j++) {
            const double at = sweep_crossing(swept, goals[j], 0, x->low - slack, x->high + slack,
                                             phase->table->axes[1].values[panel->curves[i].y]);
            if (isnan(at)) {
                continue;
            }
            size_t same = 0;
            while (same < count && fabs(limits[same].at - at) > slack) {
                same++;
            }
            if (same == count) {
                limits[count++] = (Limit){fmin(x->high, fmax(x->low, at)), 0, 0};
            }
            limits[same].goals |= 1U << goals[j];
            limits[same].curves |= 1U << i;
        }
    }
    return count;
}

// A threshold of one curve among several takes that curve's colour.
static Pen limit_pen_of(const Panel *panel, const Limit *limit)
{
    Pen pen = limit_pen;
    for (size_t i = 0; i < panel->count && panel->count > 1; i++) {
        pen.ink = limit->curves == 1U << i ? ink_series(i) : pen.ink;
    }
    return pen;
}

// The labels stand in a row above the chart, where they hide no data.
static void draw_limits(const Chart *chart, const Phase *phase, const Panel *panel, Box row)
{
    Scene *scene = chart->scene;
    Limit limits[MOST_LIMITS];
    Point taken[MOST_LIMITS]; // the ends of each label
    size_t taken_count = 0;
    const size_t count = find_limits(phase, panel, &chart->x, limits);
    for (const Limit *limit = limits; limit < limits + count; limit++) {
        const Pen pen = limit_pen_of(panel, limit);
        chart_upright(chart, limit->at, pen);
        char label[96] = "";
        for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
            if (limit->goals & 1U << goal) {
                TEXT_APPEND(label, "%s%s", label[0] ? ", " : "", phase_goal_name(goal));
            }
        }
        for (size_t i = 0; i < panel->count && panel->count > 1; i++) {
            const bool usual = (limit->goals & ~(1U << GOAL_EXACT | 1U << GOAL_ALMOST_EXACT |
                                                 1U << GOAL_SAMPLES)) == 0;
            if (usual && limit->curves == 1U << i) {
                TEXT_FORMAT(label, "%s", panel->curves[i].name);
            }
        }
        const Font font = {.ink = pen.ink, .room = row.width};
        const char *text = symbols(scene, label);
        const double width = scene_text_width(scene, font, text);
        const double x = chart_point(chart, (Point){limit->at, 0}).x;
        const double left = fmax(row.x, fmin(x - width / 2, box_right(row) - width));
        bool clear = row.height > 0;
        for (size_t i = 0; i < taken_count; i++) {
            clear = clear && (left > taken[i].y || left + width < taken[i].x);
        }
        if (clear) {
            scene_text(scene, (Point){left, box_centre(row).y}, font, "%s", text);
            taken[taken_count++] =
                (Point){left - scene->medium.letter / 2, left + width + scene->medium.letter / 2};
        }
    }
}

static double forecast_at(const Phase *phase, const Curve *curve, double x)
{
    const double at[2] = {x, phase->table->axes[1].values[curve->y]};
    return sweep_forecast(&phase->models[curve->series], at, phase->measure);
}

static bool has_forecast(const Phase *phase, const Curve *curve)
{
    const SweepAxis *x = &phase->table->axes[0];
    return !phase->cramped && (!isnan(forecast_at(phase, curve, x->values[0])) ||
                               !isnan(forecast_at(phase, curve, x->values[x->count - 1])));
}

static void draw_forecast(const Chart *chart, const Phase *phase, const Curve *curve)
{
    const SweepAxis *axis = &phase->table->axes[0];
    const size_t count = chart->scene->medium.cells ? FORECAST_POINTS / 2 : FORECAST_POINTS;
    Point values[FORECAST_POINTS];
    for (size_t i = 0; i < count; i++) {
        double x = axis_value(&chart->x, (double)i / (double)(count - 1));
        x = chart->x.whole ? axis->values[sweep_axis_nearest(axis, x)] : x;
        const double y = forecast_at(phase, curve, x);
        values[i] = (Point){x, y <= chart->y.high ? y : NAN};
    }
    chart_curve(chart, values, count, forecast_pen);
}

static const SweepRow *row_of(const Phase *phase, const Curve *curve, size_t x)
{
    return &phase->table->series[curve->series].rows[sweep_cell(phase->table, x, curve->y)];
}

static void draw_band(const Chart *chart, const Phase *phase, const Curve *curve, Ink ink)
{
    const SweepAxis *axis = &phase->table->axes[0];
    Point *outline = POOL_ARRAY(&chart->scene->pool, 2 * axis->count, Point);
    size_t count = 0;
    for (size_t i = 0; outline && i < 2 * axis->count; i++) {
        const size_t x = i < axis->count ? i : 2 * axis->count - 1 - i;
        const Estimate estimate = phase_estimate(phase, row_of(phase, curve, x));
        if (row_of(phase, curve, x)->trials) {
            outline[count++] =
                (Point){axis->values[x], i < axis->count ? estimate.high : estimate.low};
        }
    }
    if (count > 2 && !chart->scene->medium.cells) {
        chart_area(chart, outline, count, (Pen){.ink = ink, .fade = 0.8F});
        return;
    }
    // Cells cannot fade, so there each point gets a whisker, if its marker does not cover it.
    for (size_t i = 0; i < count / 2; i++) {
        const Point top = chart_point(chart, outline[i]);
        const Point bottom = chart_point(chart, outline[count - 1 - i]);
        if (!chart->scene->medium.cells || bottom.y - top.y > 1.5 * chart->scene->medium.line) {
            scene_rule(chart->scene, top, bottom, (Pen){.ink = ink});
        }
    }
}

static void draw_means(const Chart *chart, const Phase *phase, const Curve *curve, size_t index)
{
    Scene *scene = chart->scene;
    const SweepAxis *axis = &phase->table->axes[0];
    Point *values = POOL_ARRAY(&scene->pool, axis->count, Point);
    size_t count = 0;
    for (size_t x = 0; values && x < axis->count; x++) {
        const SweepRow *row = row_of(phase, curve, x);
        values[count] = (Point){axis->values[x], phase_estimate(phase, row).mean};
        phase_target(scene, phase, chart_point(chart, values[count]),
                     sweep_cell(phase->table, x, curve->y));
        count += row->trials > 0;
    }

    chart_curve(chart, values, count, chart_bold_pen(chart, ink_series(index)));
    for (size_t i = 0; i < count && count <= MOST_MARKERS; i++) {
        scene_marker(scene, chart_point(chart, values[i]), shapes[index % COUNT_OF(shapes)],
                     0.55 * scene->medium.line, ink_series(index));
    }
}

static void draw_choice(const Chart *chart, const Phase *phase, const Curve *curve)
{
    const size_t levels = phase->table->axes[1].count;
    if (phase->chosen != SIZE_MAX && phase->chosen % levels == curve->y) {
        const Point value = {
            sweep_value(phase->table, phase->chosen, 0),
            phase_estimate(phase, row_of(phase, curve, phase->chosen / levels)).mean};
        chart_cursor(chart, value);
    }
}

static void draw_panel(Scene *scene, Box box, const Phase *phase, size_t index)
{
    const Panel panel = panel_make(phase, index);
    if (panel_count(phase->table) > 1) {
        char level[64];
        name_level(phase->table, index, level, sizeof level);
        figure_heading(scene, &box, symbols(scene, level), NULL);
    }
    const double line = scene->medium.line;
    const Box labels = box_cut_top(&box, box.height >= 7 * line ? line : 0);
    Chart chart;
    const ChartLayout layout = {phase_axis(scene, &phase->table->axes[0]),
                                phase_measure_axis(phase), false, 0};
    if (!chart_open(&chart, scene, box, layout)) {
        return;
    }
    for (size_t i = 0; i < panel.count; i++) {
        draw_band(&chart, phase, &panel.curves[i], ink_series(i));
    }
    draw_limits(&chart, phase, &panel, labels);
    for (size_t i = 0; i < panel.count; i++) {
        if (has_forecast(phase, &panel.curves[i])) {
            draw_forecast(&chart, phase, &panel.curves[i]);
        }
    }
    for (size_t i = 0; i < panel.count; i++) {
        draw_means(&chart, phase, &panel.curves[i], i);
    }
    for (size_t i = 0; i < panel.count; i++) {
        draw_choice(&chart, phase, &panel.curves[i]);
    }
}

static Legend curves_legend(Scene *scene, const Phase *phase)
{
    const Panel panel = panel_make(phase, 0);
    const ChartAxis x = phase_axis(scene, &phase->table->axes[0]);
    Legend legend = {0};
    bool forecast = false;
    for (size_t i = 0; i < panel.count; i++) {
        legend_marker(&legend, shapes[i % COUNT_OF(shapes)], ink_series(i), "%s",
                      symbols(scene, panel.curves[i].name));
        forecast = forecast || has_forecast(phase, &panel.curves[i]);
    }
    if (!scene->medium.cells) {
        legend_fill(&legend, ROLE_SELECTION, "95%% interval");
    }
    size_t limit_count = 0;
    for (size_t i = 0; i < panel_count(phase->table); i++) {
        Limit limits[MOST_LIMITS];
        const Panel each = panel_make(phase, i);
        limit_count += find_limits(phase, &each, &x, limits);
    }
    if (limit_count) {
        legend_line(&legend, limit_pen, "asymptotic threshold");
    }
    if (forecast) {
        const bool sides = phase->table->series[0].settings->model == MODEL_SIBM;
        legend_line(&legend, forecast_pen, "%s at this n", sides ? "predicted" : "predicted MLE");
    }
    return legend;
}

void phase_draw_curves(Scene *scene, Box box, const Phase *phase)
{
    const Legend legend = curves_legend(scene, phase);
    chart_legend(scene, &box, &legend);
    const size_t count = panel_count(phase->table);
    for (size_t i = 0; i < count; i++) {
        draw_panel(scene, chart_panel(scene, box, count, i, 1.3), phase, i);
    }
}
