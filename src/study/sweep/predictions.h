// The papers' predictions over the plane of a sweep.
#pragma once

#include "study/sweep/table.h"
#include "study/theory/theory.h"

// One series' model, free to move between the cells.
typedef struct SweepModel {
    const SweepTable *table;
    Settings *settings;
} SweepModel;

bool sweep_model_make(SweepModel *swept, Pool *pool, const SweepTable *table, size_t series);

// Where the margin passes 1 between `low` and `high` on one axis, with the other held at `held`.
// NaN if it does not.
double sweep_crossing(const SweepModel *swept, Goal goal, size_t axis, double low, double high,
                      double held);

// The thresholds that bear on a series' exact rate or missed fraction. Returns how many.
enum { SWEEP_GOALS = 3 };
size_t sweep_goals(const Settings *series, Measure measure, Goal goals[SWEEP_GOALS]);

// What finite-n theory expects of the measure: for rings, from the best possible algorithm.
// NaN where it says nothing.
double sweep_forecast(const SweepModel *swept, const double at[2], Measure measure);
