// The figures made of heatmaps.
#include "figure/matrix/heatmap.h"

static Scale scale_for(const Heatmap *heatmap, const Spread *spread, ScaleKind kind)
{
    if (heatmap->matrix.votes) {
        return (Scale){.kind = SCALE_LINEAR, .sign = 1, .low = -1, .high = 1};
    }
    const Problem *problem = &heatmap->subject->snapshot->instance->problem;
    return scale_choose(spread, kind, problem->scoring.band.k,
                        pooling_block(&heatmap->matrix, heatmap->pooling));
}

static void format_end(char *text, size_t size, const Scale *scale, double end, const char *beyond)
{
    // Enough digits to tell the ends apart.
    const double ratio = fabs(end) / (scale->high - scale->low);
    const int digits = ratio > 3 ? (int)fmin(7, 2 + ceil(log10(ratio))) : 2;
    const double value = fabs(end);
    text_format(text, size, "%s%s", beyond, scale->sign * end < 0 ? "−" : "");
    if (value >= 100 && value < 1e6 && digits == 2) {
        text_append(text, size, "%.0f", value);
    } else {
        text_append(text, size, "%.*g", digits + (value >= 10), value);
    }
}

static void draw_scale(Scene *scene, Box box, const Heatmap *heatmap, const Scale *scale,
                       const char *quantity)
{
    if (heatmap->matrix.votes) {
        legend_ramp(scene, box, RAMP_SIDES, "vote", "no", "yes");
        return;
    }

    if (scale->edges_only) {
        Legend legend = {0};
        legend_fill(&legend, ink_ramp(RAMP_WEIGHT, scale->sign > 0), "edge");
        legend_fill(&legend, ink_ramp(RAMP_WEIGHT, scale->sign < 0), "no edge");
        legend_draw(scene, box, &legend);
        return;
    }
    char low[40];
    char high[40];
    format_end(low, sizeof low, scale, scale->low,
               !scale->below     ? ""
               : scale->sign > 0 ? "≤"
                                 : "≥");
    format_end(high, sizeof high, scale, scale->high,
               !scale->above     ? ""
               : scale->sign > 0 ? "≥"
                                 : "≤");

    const double side = pooling_block(&heatmap->matrix, heatmap->pooling).side;
    const char *kind = scale->kind == SCALE_LOG ? ", log" : "";
    char title[96];
    TEXT_FORMAT(title, "%s%s%s", side > 1 ? "mean " : "", quantity, kind);
    if (side > 1 && box.width > 52 * scene->medium.letter) {
        TEXT_FORMAT(title, "mean %s of %.0f×%.0f%s", quantity, ceil(side - 0.01), ceil(side - 0.01),
                    kind);
    }
    legend_ramp(scene, box, RAMP_WEIGHT, title, low, high);
}

typedef struct HeatmapSet {
    size_t count;
    Heatmap maps[2];
    const Spread *spread;
    ScaleKind kind;
    const char *quantity;
} HeatmapSet;

static double image_area(const Heatmap *heatmap)
{
    return heatmap->image.width * heatmap->image.height;
}

// The first heatmap's size, and how far the second lies from it.
typedef struct HeatmapLayout {
    Heatmap fitted;
    Point step;
    bool shares_rows;
} HeatmapLayout;

// Side by side, unless one above the other is clearly larger. In a narrow terminal the two close
// up, if their rows are only numbered and so read alike.
static HeatmapLayout choose_layout(const HeatmapSet *set, const Scene *scene, Box box)
{
    const double gap = scene->medium.cells ? 1 : 1.2 * scene->medium.line;
    HeatmapLayout beside = {.fitted = set->maps[0]};
    HeatmapLayout stacked = beside;
    HeatmapLayout close = beside;
    heatmap_fit(&beside.fitted, scene, set->count == 1 ? box.width : (box.width - gap) / 2,
                box.height);
    if (set->count == 1) {
        return beside;
    }
    const double width = beside.fitted.outer.width;
    beside.step.x = width + floor(fmin(fmax(gap, (box.width - 2 * width) / 3), 4 * gap));

    heatmap_fit(&stacked.fitted, scene, box.width,
                scene_lines(scene, floor(box.height / 2 / scene->medium.line)));
    stacked.step.y = stacked.fitted.outer.height;
    if (image_area(&stacked.fitted) > 1.3 * image_area(&beside.fitted)) {
        return stacked;
    }
    heatmap_fit(&close.fitted, scene, (box.width + beside.fitted.image.x) / 2, box.height);
    close.step.x = close.fitted.image.width + 2;
    close.shares_rows = true;
    const bool gains = image_area(&close.fitted) > image_area(&beside.fitted);
    const bool numbered = !close.fitted.named_rows && !beside.fitted.named_rows;
    return scene->medium.cells && gains && numbered ? close : beside;
}

// Returns the room that the heatmaps take.
static Box arrange(HeatmapSet *set, const Scene *scene, Box box)
{
    const HeatmapLayout layout = choose_layout(set, scene, box);
    const Heatmap *fitted = &layout.fitted;
    Box used = {0, 0, fitted->outer.width + layout.step.x, fitted->outer.height + layout.step.y};
    used.x = box.x + floor((box.width - used.width) / 2);
    used.y = box.y + floor((box.height - used.height) / 4) * 2;
    for (size_t i = 0; i < set->count; i++) {
        Heatmap *map = &set->maps[i];
        map->outer = fitted->outer;
        map->image = fitted->image;
        map->pooling = fitted->pooling;
        map->named_rows = fitted->named_rows;
        map->named_columns = fitted->named_columns;
        map->shares_rows = layout.shares_rows && i > 0;
        heatmap_place(
            map, scene,
            (Point){used.x + (double)i * layout.step.x, used.y + (double)i * layout.step.y});
    }
    return used;
}

static bool draw_set(HeatmapSet *set, Scene *scene, Box box, Error *error)
{
    // The keys share the scale's line where it is long, and have their own where it is not.
    const double line = scene->medium.line;
    const bool one_line = box.width >= 76 * scene->medium.letter || box.height < 24 * line;
    const double gap = scene_lines(scene, 0.4);
    box = scene_snap(scene, box);
    Box below = box_cut_bottom(&box, box.height < 6 * line ? 0 : gap + (one_line ? 1 : 2) * line);
    const Box used = arrange(set, scene, box);
    if (image_area(&set->maps[0]) == 0) {
        return pool_ok(&scene->pool, error);
    }
    const Scale scale = scale_for(&set->maps[0], set->spread, set->kind);
    Legend keys = {0};
    for (size_t i = 0; i < set->count; i++) {
        keys.count = 0;
        heatmap_draw(&set->maps[i], scene, &scale, &keys);
    }
    below.height = box_bottom(below) - box_bottom(used);
    below.y = box_bottom(used);
    below = box_inset(
        below, floor(fmax(0, below.width - fmax(used.width, 84 * scene->medium.letter)) / 2), 0);
    box_cut_top(&below, gap);
    Box ramp = box_cut_top(&below, line);
    const bool steady = set->maps[0].subject->slide || scene->medium.screen;
    if (one_line && ramp.width >= 60 * scene->medium.letter && (keys.count > 0 || steady)) {
        below = box_cut_right(&ramp, floor(ramp.width / 2));
    }
    draw_scale(scene, ramp, &set->maps[0], &scale, set->quantity);
    legend_draw(scene, below, &keys);
    return pool_ok(&scene->pool, error);
}

static bool draw_weights(Scene *scene, Box box, const Subject *subject, bool observed,
                         bool reordered, Error *error)
{
    const FigureCache *cache = cache_of(subject, error);
    if (!cache) {
        return false;
    }
    HeatmapSet set = {
        .spread = &cache->spread, .kind = subject->viewpoint.scale, .quantity = "weight"};
    if (observed) {
        heatmap_make(&set.maps[set.count++], subject, false, &scene->pool);
    }
    if (reordered) {
        heatmap_make(&set.maps[set.count++], subject, true, &scene->pool);
    }
    return pool_ok(&scene->pool, error) && draw_set(&set, scene, box, error);
}

bool figure_heatmaps(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_weights(scene, box, subject, true, true, error);
}

bool panel_observed(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_weights(scene, box, subject, true, false, error);
}

bool panel_reordered(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_weights(scene, box, subject, false, true, error);
}

bool figure_confidence(Scene *scene, Box box, const Subject *subject, Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    const Weights *confidence = &subject->snapshot->stage.confidence;
    if (confidence->n == 0) {
        return error_set(error, "this run keeps no edge frequencies: use --algo gibbs on a ring");
    }
    // That of a sampler that never doubts, so the scale stays put as the run goes on.
    const size_t k = subject->snapshot->instance->problem.scoring.band.k;
    Spread certain = {
        .sign = 1, .most = 1, .small = 1, .peak = 1, .mean = 2 * (double)k / (double)confidence->n};
    certain.deviation = sqrt(certain.mean);
    for (size_t lag = 1; lag <= k; lag++) {
        certain.profile[lag] = 1;
    }
    HeatmapSet set = {
        .count = 1, .spread = &certain, .kind = subject->viewpoint.scale, .quantity = "frequency"};
    heatmap_make(&set.maps[0], subject, true, &scene->pool);
    set.maps[0].matrix.weights = confidence;
    set.maps[0].heading = "How often an edge";
    return draw_set(&set, scene, box, error);
}
