#include "figure/phase/map.h"
#include "figure/scene/symbols.h"

enum { CONTOUR_SAMPLES = 40, MOST_GOALS = 2 * SWEEP_GOALS, RAMP_LETTERS = 26 };

typedef struct Contour {
    Goal goal;
    size_t count, found;
    Point values[2 * CONTOUR_SAMPLES + 2];
} Contour;

typedef struct Map {
    ChartAxis axes[2];
    size_t contour_count;
    Contour contours[MOST_GOALS];
} Map;

// The border between cells index - 1 and index: midway, and as far again beyond either end.
static double edge_at(const SweepAxis *axis, size_t index, bool log_scale)
{
    if (axis->count == 1) {
        return axis->values[0] + (index ? 0.5 : -0.5) * fmax(fabs(axis->values[0]) / 10, 1e-9);
    }
    const size_t upper = index < 1 ? 1 : index < axis->count ? index : axis->count - 1;
    const ChartAxis gap = {
        .low = axis->values[upper - 1], .high = axis->values[upper], .log = log_scale};
    return axis_value(&gap, 0.5 + (double)index - (double)upper);
}

static void add_crossing(Contour *contour, size_t along, double crossing, double held)
{
    contour->values[contour->count++] =
        along == 0 ? (Point){crossing, held} : (Point){held, crossing};
    contour->found += isnan(crossing) ? 0 : 1;
}

// Searches along one axis, at many values of the other. Counts give a staircase.
static Contour trace_contour(const SweepModel *swept, const Map *map, Goal goal, size_t along)
{
    const ChartAxis *search = &map->axes[along];
    const ChartAxis *across = &map->axes[1 - along];
    const SweepAxis *levels = &swept->table->axes[1 - along];
    const bool stairs = across->whole && levels->count <= CONTOUR_SAMPLES;
    Contour contour = {.goal = goal};
    for (size_t i = 0; i < (stairs ? levels->count : CONTOUR_SAMPLES + 1); i++) {
        const double held =
            stairs ? levels->values[i] : axis_value(across, (double)i / CONTOUR_SAMPLES);
        const double crossing = sweep_crossing(swept, goal, along, search->low, search->high, held);
        if (stairs) {
            add_crossing(&contour, along, crossing, edge_at(levels, i, across->log));
            add_crossing(&contour, along, crossing, edge_at(levels, i + 1, across->log));
        } else {
            add_crossing(&contour, along, crossing, held);
        }
    }
    return contour;
}

static void add_contours(Map *map, const SweepModel *swept, Measure measure)
{
    Goal goals[SWEEP_GOALS];
    const size_t count = sweep_goals(swept->settings, measure, goals);
    const size_t along = map->axes[0].whole && !map->axes[1].whole;
    for (size_t i = 0; i < count; i++) {
        Contour contour = trace_contour(swept, map, goals[i], along);
        if (contour.found < 2) {
            contour = trace_contour(swept, map, goals[i], 1 - along);
        }
        if (contour.found >= 2) {
            map->contours[map->contour_count++] = contour;
        }
    }
}

static void map_make(Map *map, Scene *scene, const Phase *phase, size_t series)
{
    map->contour_count = 0;
    for (size_t i = 0; i < 2; i++) {
        const SweepAxis *values = &phase->table->axes[i];
        ChartAxis *axis = &map->axes[i];
        *axis = phase_axis(scene, values);
        axis->low = edge_at(values, 0, axis->log);
        axis->high = edge_at(values, values->count, axis->log);
        axis->flush = true;
    }
    const SweepModel *swept = &phase->models[series];
    add_contours(map, swept, phase->measure);
    if (swept->settings->model != MODEL_SIBM) {
        add_contours(map, swept, phase->measure == MEASURE_EXACT ? MEASURE_MISSED : MEASURE_EXACT);
    }
}

static void draw_cells(const Chart *chart, const Phase *phase, size_t series)
{
    const SweepTable *table = phase->table;
    const double most = phase_measure_axis(phase).high;
    for (size_t x = 0; x < table->axes[0].count; x++) {
        for (size_t y = 0; y < table->axes[1].count; y++) {
            const Point low = {edge_at(&table->axes[0], x, chart->x.log),
                               edge_at(&table->axes[1], y, chart->y.log)};
            const Point high = {edge_at(&table->axes[0], x + 1, chart->x.log),
                                edge_at(&table->axes[1], y + 1, chart->y.log)};
            const Box box = scene_snap(chart->scene, chart_box(chart, low, high));
            const SweepRow *row = &table->series[series].rows[sweep_cell(table, x, y)];
            if (row->trials) {
                const double level = phase_estimate(phase, row).mean / most;
                scene_fill(chart->scene, box, (Pen){.ink = ink_ramp(RAMP_WEIGHT, level)});
            } else {
                scene_marker(chart->scene, box_centre(box), MARKER_RING, 0, ROLE_FRAME);
            }
            phase_target(chart->scene, phase, box_centre(box), sweep_cell(table, x, y));
        }
    }
}

static Pen contour_pen(Goal goal, bool thick)
{
    const bool first = goal == GOAL_EXACT || goal == GOAL_SAMPLES;
    const bool second = goal == GOAL_ALMOST_EXACT || goal == GOAL_PHASE;
    return (Pen){.ink = first    ? ROLE_MISSED
                        : second ? ROLE_TITLE
                                 : ROLE_SPURIOUS,
                 .weight = thick ? LINE_THICK : LINE_MEDIUM,
                 .dashed = goal == GOAL_LP || goal == GOAL_THRESHOLD};
}

static void draw_contour(const Chart *chart, const Contour *contour)
{
    // Dots on the very edge would fall in the cells of the axes.
    Chart inner = *chart;
    inner.span = box_inset(chart->span, 0, chart->scene->medium.cells ? 0.3 : 0);
    chart = &inner;
    // A rim of the background keeps the line clear on every colour of the map.
    if (!chart->scene->medium.cells) {
        chart_curve(chart, contour->values, contour->count,
                    (Pen){.ink = ROLE_BACKGROUND, .weight = LINE_THICK});
    }
    chart_curve(chart, contour->values, contour->count,
                contour_pen(contour->goal, chart->scene->medium.cells && !chart_is_small(chart)));
}

static bool has_untried(const SweepTable *table)
{
    const size_t cells = sweep_cell_count(table);
    for (size_t i = 0; i < table->series_count * cells; i++) {
        if (table->series[i / cells].rows[i % cells].trials == 0) {
            return true;
        }
    }
    return false;
}

static void draw_key(Scene *scene, Box *box, const Phase *phase, const Map *maps)
{
    Legend legend = {0};
    unsigned named = 0;
    for (const Map *map = maps; map < maps + phase->table->series_count; map++) {
        for (size_t i = 0; i < map->contour_count; i++) {
            const Goal goal = map->contours[i].goal;
            if (!(named & 1U << goal)) {
                legend_line(&legend, contour_pen(goal, false), "%s%s",
                            symbols(scene, phase_goal_name(goal)),
                            goal == GOAL_PHASE     ? ""
                            : goal == GOAL_SAMPLES ? ", as n grows"
                                                   : " threshold");
            }
            named |= 1U << goal;
        }
    }
    if (has_untried(phase->table)) {
        legend_marker(&legend, MARKER_RING, ROLE_FRAME, "not tried");
    }
    const ChartAxis measure = phase_measure_axis(phase);
    char most[32];
    TEXT_FORMAT(most, "%.3g%%", 100 * measure.high);
    const double line = scene->medium.line;
    if (box->height < 8 * line) {
        return;
    }
    Box row = box_cut_bottom(box, line);
    box_cut_bottom(box, scene_lines(scene, 0.4));
    const bool in_half = legend_height(scene, &legend, row.width / 2) < 2 * line;
    const double beside = in_half ? row.width / 2 : row.width - RAMP_LETTERS * scene->medium.letter;
    const double height = legend_height(scene, &legend, beside);
    if (legend.count && row.width - beside >= RAMP_LETTERS * scene->medium.letter - 0.5 &&
        beside >= row.width / 2 && height < 2 * line) {
        const Box right = scene_snap(scene, box_cut_right(&row, beside));
        legend_draw(scene, box_inset(right, 0, (line - height) / 2), &legend);
    } else {
        chart_legend(scene, box, &legend);
    }
    legend_ramp(scene, scene_snap(scene, row), RAMP_WEIGHT,
                phase->measure == MEASURE_EXACT ? "exact" : "wrong", "0", most);
}

void phase_draw_maps(Scene *scene, Box box, const Phase *phase)
{
    const SweepTable *table = phase->table;
    Map *maps = POOL_ARRAY(&scene->pool, table->series_count, Map);
    if (!maps) {
        return;
    }
    for (size_t i = 0; i < table->series_count; i++) {
        map_make(&maps[i], scene, phase, i);
    }
    draw_key(scene, &box, phase, maps);
    for (size_t i = 0; i < table->series_count; i++) {
        Box panel = chart_panel(scene, box, table->series_count, i, 1.3);
        if (table->series_count > 1) {
            figure_heading(scene, &panel, symbols(scene, phase->names[i]), NULL);
        }
        Chart chart;
        if (!chart_open(&chart, scene, panel,
                        (ChartLayout){maps[i].axes[0], maps[i].axes[1], false, 0})) {
            continue;
        }
        draw_cells(&chart, phase, i);
        for (size_t j = maps[i].contour_count; j-- > 0;) {
            draw_contour(&chart, &maps[i].contours[j]);
        }
        if (phase->chosen != SIZE_MAX) {
            chart_cursor(&chart, (Point){sweep_value(table, phase->chosen, 0),
                                         sweep_value(table, phase->chosen, 1)});
        }
    }
}
