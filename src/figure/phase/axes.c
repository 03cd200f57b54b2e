#include "figure/phase/axes.h"
#include "figure/scene/symbols.h"
#include "figure/subject/hit.h"
#include "study/options/options.h"

enum { MOST_TARGETS = 4096, MOST_MARKS = 12 };

const char *phase_goal_name(Goal goal)
{
    switch (goal) {
    case GOAL_ALMOST_EXACT:
        return "almost exact";
    case GOAL_EXACT:
        return "exact";
    case GOAL_LP:
        return "LP";
    case GOAL_THRESHOLD:
        return "thresholding";
    case GOAL_GRAPH:
        return "graph";
    case GOAL_PHASE:
        return "alpha = b beta";
    default:
        return "m*";
    }
}

ChartAxis phase_axis(Scene *scene, const SweepAxis *axis)
{
    const char *name = axis->option == OPTION_SNR ? "s = (mu - nu)^2 / (2 ln n)"
                       : axis->option == OPTION_M ? "samples m"
                                                  : axis->name;
    const double low = axis->values[0];
    const double high = axis->values[axis->count - 1];
    const bool whole = axis->option != OPTION_COUNT && options[axis->option].type == TYPE_COUNT;
    return (ChartAxis){
        .label = axis->option == OPTION_SNR && scene->medium.cells ? "snr" : symbols(scene, name),
        .symbol = axis->name,
        .low = low,
        .high = high,
        .log = axis->count > 2 && low > 0 && high >= 8 * low &&
               axis->values[(axis->count - 1) / 2] < 1.3 * sqrt(low * high) &&
               axis->values[1] - low < (high - axis->values[axis->count - 2]) / 2,
        .whole = whole,
        .marks = whole && axis->count <= MOST_MARKS ? axis->values : NULL,
        .mark_count = axis->count,
    };
}

ChartAxis phase_measure_axis(const Phase *phase)
{
    const SweepTable *table = phase->table;
    ChartAxis axis = {.label = "exact recovery", .high = 1, .percent = true, .widen = true};
    if (phase->measure == MEASURE_MISSED) {
        const bool sides = table->series[0].settings->model == MODEL_SIBM;
        axis.label = sides ? "vertices misplaced" : "edges missed";
        axis.high = 0;
        for (size_t i = 0; i < table->series_count; i++) {
            for (size_t cell = 0; cell < sweep_cell_count(table); cell++) {
                axis_include(&axis, table->series[i].rows[cell].missed.mean);
            }
        }
        axis.high = axis.high > 0 ? axis.high : 0.01;
    }
    return axis;
}

void phase_target(Scene *scene, const Phase *phase, Point at, size_t cell)
{
    if (phase->chosen != SIZE_MAX && sweep_cell_count(phase->table) <= MOST_TARGETS) {
        scene_target(
            scene,
            (Target){.kind = TARGET_VERTEX, .box = {at.x, at.y, 0, 0}, .vertex = (Vertex)cell});
    }
}

size_t phase_cell_at(const Scene *scene, Point at)
{
    size_t cell = SIZE_MAX;
    double nearest = INFINITY;
    for (size_t i = 0; i < scene->target_count; i++) {
        const double distance = point_distance(at, box_centre(scene->targets[i].box));
        if (distance < nearest) {
            nearest = distance;
            cell = scene->targets[i].vertex;
        }
    }
    return cell;
}
