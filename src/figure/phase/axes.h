// What the curves and the maps of a sweep share: axes, names of thresholds, and mouse targets.
#pragma once

#include "figure/chart/chart.h"
#include "figure/subject/figure.h"
#include "study/sweep/predictions.h"

typedef struct Phase {
    const SweepTable *table;
    Measure measure;
    size_t chosen; // the cell under the cursor, or SIZE_MAX
    bool cramped;  // too few cells to tell a prediction from the curves beside it
    SweepModel models[SWEEP_SERIES];
    char names[SWEEP_SERIES][64]; // what sets each series apart
} Phase;

// The cell drawn nearest to `at` in a scene that holds this figure alone, or SIZE_MAX.
size_t phase_cell_at(const Scene *scene, Point at);

// Over the range of the values, and logarithmic if they are spread that way.
ChartAxis phase_axis(Scene *scene, const SweepAxis *axis);

// From 0 to 1, or to the most that was missed.
ChartAxis phase_measure_axis(const Phase *phase);

static inline Estimate phase_estimate(const Phase *phase, const SweepRow *row)
{
    return phase->measure == MEASURE_EXACT ? row->exact : row->missed;
}

// "m*"
const char *phase_goal_name(Goal goal);

// Makes a cell drawn at `at` answer to the mouse.
void phase_target(Scene *scene, const Phase *phase, Point at, size_t cell);
