#include "figure/theory/regimes.h"
#include "figure/chart/chart.h"
#include "figure/scene/symbols.h"
#include "ising/model/theory.h"

enum { MOST_RANGES = 4, MOST_LEVELS = 16, CURVE_POINTS = 64, GAUGE_WORDS = 15 };

// The parameter's range, cut where the regime changes.
typedef struct RegimeRanges {
    size_t count;
    double edges[MOST_RANGES + 1];
    Regime regimes[MOST_RANGES];
} RegimeRanges;

bool subject_theory(const Subject *subject, TheoryModel *model, Error *error)
{
    const Snapshot *snapshot = subject->snapshot;
    if (!snapshot) {
        return theory_from_settings(subject->settings, model, error);
    }
    const bool found = theory_from_instance(snapshot->instance, model, error);
    if (model->communities && !model->estimated && snapshot->stage.samples.m > 0) {
        model->sibm.beta = snapshot->stage.beta;
    }
    return found;
}

static Ink regime_ink(Regime regime)
{
    static const double levels[REGIME_COUNT] = {0.12, 0.45, 0.75, 0.97, 0.12, 0.12, 0.45, 0.75};
    return ink_ramp(RAMP_WEIGHT, levels[regime]);
}

static ChartAxis signal_axis(Scene *scene, const TheoryModel *model)
{
    const SignalParameter parameter = theory_signal(model);
    const bool spelled_out = parameter.name[0] == 's' && !scene->medium.cells;
    return (ChartAxis){
        .label = symbols(scene, spelled_out ? "s = (mu - nu)^2 / (2 ln n)" : parameter.name),
        .low = parameter.low,
        .high = parameter.high,
        .log = parameter.log,
        .flush = true};
}

static Regime regime_at(const TheoryModel *model, const ChartAxis *axis, double share)
{
    const TheoryModel turned = theory_with_signal(model, axis_value(axis, share));
    return theory_regime(&turned);
}

// Each regime holds on one stretch, so halving finds its end.
static RegimeRanges regime_ranges(const TheoryModel *model, const ChartAxis *axis)
{
    enum { BISECTIONS = 13 };
    RegimeRanges ranges = {.edges = {axis->low}};
    for (double start = 1e-6; start < 1 && ranges.count < MOST_RANGES;) {
        const Regime regime = regime_at(model, axis, start);
        double beyond = 1;
        for (int i = 0; i < BISECTIONS; i++) {
            const double middle = (start + beyond) / 2;
            *(regime_at(model, axis, middle) == regime ? &start : &beyond) = middle;
        }
        ranges.regimes[ranges.count++] = regime;
        ranges.edges[ranges.count] = axis_value(axis, beyond);
        start = beyond;
    }
    return ranges;
}

static TheoryModel at_level(const TheoryModel *model, size_t level)
{
    TheoryModel moved = *model;
    *(model->communities ? &moved.sibm.m : &moved.ring.k) = level;
    return moved;
}

// The values of k or m to show: about as many as there are rows, and always the instance's own.
static ChartAxis level_axis(const Scene *scene, const TheoryModel *model, size_t rows)
{
    const size_t own = model->communities ? model->sibm.m : model->ring.k;
    const size_t most = model->communities ? SIZE_MAX : (model->ring.n - 2) / 2;
    const size_t usual = model->communities ? 12 : 8;
    size_t count = own < usual ? usual : MOST_LEVELS;
    if (scene->medium.cells) {
        // Each value gets the same number of rows.
        count = rows < 1 ? 1 : rows / ((rows + MOST_LEVELS - 1) / MOST_LEVELS);
    }
    size_t high = own <= count ? count : own + count / 2;
    high = high > most && most >= own ? most : high;
    return (ChartAxis){.label = model->communities ? "samples m" : "k",
                       .symbol = model->communities ? "m" : "k",
                       .low = (high > count ? (double)(high - count) : 0) + 0.5,
                       .high = (double)high + 0.5,
                       .whole = true,
                       .flush = true};
}

static void draw_place(const Chart *chart, Point value, bool named)
{
    Scene *scene = chart->scene;
    const Box area = chart->area;
    Point at = chart_point(chart, value);
    if (scene->medium.cells) {
        at = (Point){fmin(at.x, box_right(area) - 0.5), fmin(at.y, box_bottom(area) - 0.5)};
        scene_fill(scene, (Box){floor(at.x), 2 * floor(at.y / 2), 1, 2},
                   (Pen){.ink = ROLE_BACKGROUND});
    } else {
        scene_marker(scene, at, MARKER_DIAMOND, 1.15 * scene->medium.line, ROLE_BACKGROUND);
    }
    scene_marker(scene, at, MARKER_DIAMOND, 0.8 * scene->medium.line, ROLE_MISSED);
    if (named && area.width >= 14 * scene->medium.letter) {
        const bool rightwards = at.x < box_centre(area).x;
        const double gap = scene->medium.cells ? 1 : 0.8 * scene->medium.line;
        const Font font = {.ink = ROLE_TITLE,
                           .align = rightwards ? ALIGN_LEFT : ALIGN_RIGHT,
                           .bold = true,
                           .backed = true};
        at.x = scene->medium.cells ? floor(at.x) + (rightwards ? 0 : 1) : at.x;
        scene_text(scene, (Point){rightwards ? at.x + gap : at.x - gap, at.y}, font, "here");
    }
}

// Where the graph decides everything, the plane is that of a and b.
static void draw_graph_plane(Scene *scene, Box box, const Sibm *sibm)
{
    figure_heading(scene, &box, "as n grows", "what the graph allows");
    Legend legend = {0};
    legend_fill(&legend, regime_ink(REGIME_GRAPH_LIMIT), "%s", regime_name(REGIME_GRAPH_LIMIT));
    legend_fill(&legend, regime_ink(REGIME_ENOUGH_SAMPLES), "%s",
                symbols(scene, "sqrt a - sqrt b > sqrt 2"));

    chart_legend(scene, &box, &legend);
    const double most = 1.3 * fmax(sibm->a, sibm_critical_a(sibm->b));
    const ChartAxis a = {.label = "a", .high = most, .flush = true};
    const ChartAxis b = {.label = "b",
                         .symbol = "b",
                         .high = fmax(1.3 * sibm->b, pow(sqrt(most) - sqrt(2), 2)),
                         .flush = true};
    Chart chart;
    if (!chart_open(&chart, scene, box, (ChartLayout){a, b, false, 0})) {
        return;
    }
    Point outline[CURVE_POINTS + 1] = {{most, 0}};
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        const double root = (sqrt(most) - sqrt(2)) * (double)i / (CURVE_POINTS - 1);
        outline[i + 1] = (Point){pow(root + sqrt(2), 2), root * root};
    }
    scene_fill(scene, chart.area, (Pen){.ink = regime_ink(REGIME_GRAPH_LIMIT)});
    chart_area(&chart, outline, COUNT_OF(outline), (Pen){.ink = regime_ink(REGIME_ENOUGH_SAMPLES)});
    draw_place(&chart, (Point){sibm->a, sibm->b}, true);
}

static Legend regimes_legend(const TheoryModel *model, const ChartAxis *x)
{
    Legend legend = {0};
    const Regime first = !model->communities                            ? REGIME_HOPELESS
                         : regime_at(model, x, 1) == REGIME_WRONG_PHASE ? REGIME_WRONG_PHASE
                                                                        : REGIME_TOO_FEW_SAMPLES;
    const Regime last = model->communities ? REGIME_ENOUGH_SAMPLES : REGIME_EXACT_BY_LP;
    for (Regime regime = first; regime <= last; regime++) {
        legend_fill(&legend, regime_ink(regime), "%s", regime_name(regime));
    }
    return legend;
}

bool panel_regimes(Scene *scene, Box box, const Subject *subject, Error *error)
{
    TheoryModel model;
    if (!subject_theory(subject, &model, error)) {
        return false;
    }
    if (model.communities && (model.estimated || theory_regime(&model) == REGIME_GRAPH_LIMIT)) {
        draw_graph_plane(scene, box, &model.sibm);
        return true;
    }
    figure_heading(scene, &box, "as n grows",
                   model.communities ? "what m samples allow" : "what is possible at each k");
    const ChartAxis x = signal_axis(scene, &model);
    const Legend legend = regimes_legend(&model, &x);
    chart_legend(scene, &box, &legend);
    const double rows = fmax(0, box.height - chart_foot(scene, box.height)) / scene->medium.line;
    const ChartAxis y = level_axis(scene, &model, (size_t)rows);
    Chart chart;
    if (!chart_open(&chart, scene, box, (ChartLayout){x, y, false, 0})) {
        return true;
    }
    for (size_t level = (size_t)ceil(y.low); (double)level < y.high; level++) {
        const TheoryModel moved = at_level(&model, level);
        const RegimeRanges ranges = regime_ranges(&moved, &x);
        for (size_t i = 0; i < ranges.count; i++) {
            const Box stretch = chart_box(&chart, (Point){ranges.edges[i], (double)level - 0.5},
                                          (Point){ranges.edges[i + 1], (double)level + 0.5});
            scene_fill(scene, scene_snap(scene, stretch),
                       (Pen){.ink = regime_ink(ranges.regimes[i])});
        }
    }
    const size_t own = model.communities ? model.sibm.m : model.ring.k;
    draw_place(&chart, (Point){theory_signal(&model).value, (double)own}, true);
    return true;
}

bool panel_chance(Scene *scene, Box box, const Subject *subject, Error *error)
{
    TheoryModel model;
    if (!subject_theory(subject, &model, error)) {
        return false;
    }
    char heading[64];
    TEXT_FORMAT(heading, "at n = %zu", model.communities ? model.sibm.n : model.ring.n);
    figure_heading(scene, &box, heading,
                   model.communities ? "chance that the vote is exact"
                                     : "chance that the MLE is exact");
    ChartAxis x = signal_axis(scene, &model);
    x.flush = false;
    Chart chart;
    if (!chart_open(&chart, scene, box, (ChartLayout){x, {.high = 1, .percent = true}, false, 0})) {
        return true;
    }
    const double crossing = theory_crossing(&model, model.communities ? GOAL_SAMPLES : GOAL_EXACT);
    const size_t count = scene->medium.cells ? CURVE_POINTS / 2 : CURVE_POINTS;
    Point values[CURVE_POINTS];
    for (size_t i = 0; i < count; i++) {
        const double value = axis_value(&x, (double)i / (double)(count - 1));
        const TheoryModel turned = theory_with_signal(&model, value);
        values[i] = (Point){value, theory_exact_chance(&turned)};
    }
    chart_upright(&chart, crossing, (Pen){.ink = ROLE_MUTED, .dashed = true});
    if (!isnan(crossing)) {
        // The label goes in the corner that the curve leaves empty.
        const TheoryModel there = theory_with_signal(&model, crossing);
        const bool low = theory_exact_chance(&there) < 0.5;
        const SignalParameter parameter = theory_signal(&model);
        chart_flag(&chart, crossing, low, low == (parameter.strongest < parameter.weakest),
                   ROLE_MUTED, "threshold");
    }

    chart_curve(&chart, values, count, chart_bold_pen(&chart, ink_series(0)));
    if (!isnan(theory_exact_chance(&model))) {
        draw_place(&chart, (Point){theory_signal(&model).value, theory_exact_chance(&model)},
                   false);
    }
    return true;
}

bool panel_gauge(Scene *scene, Box box, const Subject *subject, Error *error)
{
    TheoryModel model;
    if (!subject_theory(subject, &model, error)) {
        return false;
    }
    const double letter = scene->medium.letter;
    const SignalParameter parameter = theory_signal(&model);
    const ChartAxis axis = signal_axis(scene, &model);
    Box bar = box_cut_top(&box, scene->medium.line);
    const double y = box_centre(bar).y;
    if (bar.width >= (GAUGE_WORDS + 21) * letter) {
        const Box words = box_cut_right(&bar, (GAUGE_WORDS + 1) * letter);
        scene_text(scene, (Point){words.x + letter, y}, (Font){.ink = ROLE_TEXT}, "%s",
                   regime_name(theory_regime(&model)));
    }
    if (bar.width >= 20 * letter) {
        const Box name = box_cut_left(&bar, 5 * letter);
        scene_text(scene, (Point){name.x, y}, (Font){.ink = ROLE_MUTED}, "%s",
                   symbols(scene, parameter.name));
    }
    if (bar.width < 3 * letter) {
        return true;
    }
    const Chart chart = {scene, bar, bar, axis, {.high = 1}};
    const RegimeRanges ranges = regime_ranges(&model, &axis);
    for (size_t i = 0; i < ranges.count; i++) {
        const Box stretch =
            chart_box(&chart, (Point){ranges.edges[i], 0}, (Point){ranges.edges[i + 1], 1});
        scene_fill(scene, scene_snap(scene, stretch), (Pen){.ink = regime_ink(ranges.regimes[i])});
    }
    draw_place(&chart, (Point){parameter.value, 0.5}, false);
    return true;
}
