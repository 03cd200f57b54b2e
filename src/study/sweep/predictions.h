// The papers' predictions over the plane of a sweep.
#pragma once

#include "study/sweep/table.h"
#include "study/theory/theory.h"

// One series' model, free to move between the cells.
typedef struct SweepProbe {
    const SweepTable *table;
    Settings *settings;
} SweepProbe;

bool sweep_probe(SweepProbe *probe, Pool *pool, const SweepTable *table, size_t series);

// Where the margin passes 1 between `low` and `high` on one axis, with the other held at `held`.
// NaN if it does not.
double sweep_crossing(const SweepProbe *probe, Goal goal, size_t axis, double low, double high,
                      double held);

// The thresholds that bear on a series' exact rate or missed fraction. Returns how many.
enum { SWEEP_GOALS = 3 };
size_t sweep_goals(const Settings *series, Measure measure, Goal goals[SWEEP_GOALS]);

// What finite-n theory expects of the measure: for rings, from the best possible algorithm.
// NaN where it says nothing.
double sweep_forecast(const SweepProbe *probe, const double at[2], Measure measure);
