// The figures made of heatmaps.
#include "figure/matrix/colour_bar.h"
#include "figure/matrix/heatmap_size.h"
#include "figure/matrix/instance_scale.h"
#include "figure/subject/groups_legend.h"

enum { KEY_LETTERS = 44 };

typedef struct HeatmapSet {
    size_t count;
    Heatmap maps[2];
    const Spread *frequencies; // in place of the instance's weights; or NULL
} HeatmapSet;

static Scale scale_for(const HeatmapSet *set, Pool *pool)
{
    const Heatmap *heatmap = &set->maps[0];
    const Subject *subject = heatmap->subject;
    const PixelBlock block = pooling_block(&heatmap->matrix, heatmap->pooling);
    if (heatmap->matrix.votes || heatmap_is_picture(heatmap)) {
        return (Scale){.kind = SCALE_LINEAR, .sign = 1, .low = -1, .high = 1};
    }
    if (heatmap->matrix.table) {
        return scale_of_table(subject, block, pool);
    }
    if (!set->frequencies) {
        return scale_of_weights(subject, block);
    }
    Scale scale = scale_choose(set->frequencies, subject->viewpoint.scale,
                               heatmap_instance(heatmap)->problem.scoring.band.k, block);
    scale.quantity = "frequency";
    return scale;
}

static void draw_scale(Scene *scene, Box box, const Heatmap *heatmap, const Scale *scale)
{
    const DataTable *table = heatmap->matrix.table;
    if (heatmap->matrix.votes) {
        legend_ramp(scene, box_cut_top(&box, scene->medium.line), RAMP_SIDES, "vote", "no", "yes");
    } else if (table && table->codes.count > 0) {
        Legend legend = {0};
        const size_t first = heatmap->groups ? heatmap->groups->names.count : 0;
        for (Vertex code = 0; code < table->codes.count; code++) {
            legend_fill(&legend, ink_group_shade(first + code, 1), "%s",
                        names_at(&table->codes, code));
        }
        legend_draw(scene, box, &legend);
    } else if (!heatmap_is_picture(heatmap)) {
        colour_bar_draw(scene, box, scale, pooling_block(&heatmap->matrix, heatmap->pooling).side);
    }
}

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
    const bool numbered =
        !close.fitted.named_rows && !beside.fitted.named_rows && !close.fitted.groups;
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

// A lone square in a wide box keeps its height, and has its long key beside it.
static bool draw_with_key_beside(HeatmapSet *set, Scene *scene, Box box, Error *error)
{
    const Heatmap *map = &set->maps[0];
    const double line = scene->medium.line;
    const double width = floor(KEY_LETTERS * scene->medium.letter);
    box = box_inset(box, floor(fmax(0, box.width - width - box.height - 4 * line) / 2), 0);
    Box side = box_cut_right(&box, width);
    arrange(set, scene, box);
    if (image_area(map) == 0) {
        return pool_ok(&scene->pool, error);
    }
    const Scale scale = scale_for(set, &scene->pool);
    Legend keys = {0};
    heatmap_draw(map, scene, &scale, &keys);
    box_cut_top(&side, map->image.y - side.y);
    draw_scale(scene, box_cut_top(&side, colour_bar_height(scene) + line), map, &scale);
    legend_draw(scene, box_cut_top(&side, 3 * line), &keys);
    Legend groups = {0};
    groups_legend(&groups, scene, map->groups, side.width, side.height);
    legend_draw(scene, side, &groups);
    return pool_ok(&scene->pool, error);
}

static bool draw_set(HeatmapSet *set, Scene *scene, Box box, Error *error)
{
    const Heatmap *first = &set->maps[0];
    const double line = scene->medium.line;
    const double letter = scene->medium.letter;
    // The keys share the scale's line where it is long, and have their own where it is not.
    const bool picture = heatmap_is_picture(first);
    const bool one_line = picture || box.width >= 76 * letter || box.height < 24 * line;
    const double gap = scene_lines(scene, 0.4);
    const double bar = picture ? line : colour_bar_height(scene);
    box = scene_snap(scene, box);
    if (set->count == 1 && first->groups && first->matrix.weights &&
        box.width >= box.height + KEY_LETTERS * letter && box.height >= 10 * line) {
        return draw_with_key_beside(set, scene, box, error);
    }
    Legend groups = {0};
    const double listed = groups_legend(&groups, scene, first->groups, box.width, box.height / 10);
    Box below = box_cut_bottom(
        &box, box.height < 6 * line ? 0 : gap + listed + bar + (one_line ? 0 : line));
    const Box used = arrange(set, scene, box);
    if (image_area(first) == 0) {
        return pool_ok(&scene->pool, error);
    }
    const Scale scale = scale_for(set, &scene->pool);
    Legend keys = {0};
    for (size_t i = 0; i < set->count; i++) {
        keys.count = 0;
        heatmap_draw(&set->maps[i], scene, &scale, &keys);
    }
    below.height = box_bottom(below) - box_bottom(used);
    below.y = box_bottom(used);
    box_cut_top(&below, gap);
    legend_draw(scene, box_cut_top(&below, listed), &groups);
    below = box_inset(below, floor(fmax(0, below.width - fmax(used.width, 84 * letter)) / 2), 0);
    Box ramp = box_cut_top(&below, picture ? 0 : bar);
    const bool steady = first->subject->slide || scene->medium.screen;
    if (one_line && !picture && ramp.width >= 60 * letter && (keys.count > 0 || steady)) {
        below = box_cut_right(&ramp, floor(ramp.width * 0.45));
    }
    draw_scale(scene, ramp, first, &scale);
    legend_draw(scene, below, &keys);
    return pool_ok(&scene->pool, error);
}

static bool draw_data(Scene *scene, Box box, const Subject *subject, bool observed, bool reordered,
                      Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    HeatmapSet set = {0};
    if (observed) {
        heatmap_make(&set.maps[set.count++], subject, NULL, false, &scene->pool);
    }
    if (reordered) {
        heatmap_make(&set.maps[set.count++], subject, NULL, true, &scene->pool);
    }
    return pool_ok(&scene->pool, error) && draw_set(&set, scene, box, error);
}

bool figure_heatmaps(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_data(scene, box, subject, true, true, error);
}

bool panel_observed(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_data(scene, box, subject, true, false, error);
}

bool panel_reordered(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_data(scene, box, subject, false, true, error);
}

// Under its own title it needs no heading.
bool figure_matrix(Scene *scene, Box box, const Subject *subject, Error *error)
{
    HeatmapSet set = {.count = 1};
    if (!cache_of(subject, error)) {
        return false;
    }
    heatmap_make(&set.maps[0], subject, NULL, true, &scene->pool);
    set.maps[0].heading = NULL;
    return pool_ok(&scene->pool, error) && draw_set(&set, scene, box, error);
}

bool figure_distances(Scene *scene, Box box, const Subject *subject, Error *error)
{
    if (!cache_of(subject, error)) {
        return false;
    }
    const Instance *instance = subject->snapshot->instance;
    if (!instance_table(instance)) {
        return error_set(
            error,
            "these are the distances between a table's rows: for other data use --figure matrix");
    }
    HeatmapSet set = {.count = 1};
    heatmap_make(&set.maps[0], subject, &instance->observed, true, &scene->pool);
    set.maps[0].heading = instance->converted ? "Distances"
                          : instance->table.metric.kind == METRIC_COOCCURRENCE
                              ? "Features in common"
                              : "Nearness";
    set.maps[0].note = metric_name(instance->table.metric.kind);
    return draw_set(&set, scene, box, error);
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
    HeatmapSet set = {.count = 1, .frequencies = &certain};
    heatmap_make(&set.maps[0], subject, confidence, true, &scene->pool);
    set.maps[0].heading = "How often an edge";
    return draw_set(&set, scene, box, error);
}
