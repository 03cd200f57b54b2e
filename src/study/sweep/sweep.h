// Success rates over a grid of one or two parameters.
#pragma once

#include "base/progress.h"
#include "study/options/settings.h"

enum { SWEEP_SERIES = 12, SWEEP_CELLS = 250000, SWEEP_COARSEST_STRIDE = 16 };

// With its 95% interval.
typedef struct Estimate {
    double mean, low, high;
} Estimate;

// The trials of one cell of the grid.
typedef struct SweepRow {
    uint64_t trials; // 0 where nothing is known yet
    Estimate exact;  // the share of exact answers, with Wilson's interval
    Estimate missed; // the mean share of edges missed or vertices misplaced, with Student's

    // Known only to a sweep run here, not to one read from a file.
    const char *algorithm;
    uint64_t failed_seed; // of the first trial that was not exact, where exact.mean < 1
} SweepRow;

// An absent second axis has one value.
typedef struct SweepAxis {
    OptionId option;
    size_t count;
    double *values; // rising
} SweepAxis;

// One algorithm on one model.
typedef struct SweepSeries {
    Settings *settings;
    SweepRow *rows; // one for each cell
} SweepSeries;

typedef struct SweepTable {
    Pool pool;
    size_t axis_count;
    SweepAxis axes[2];
    size_t series_count;
    SweepSeries series[SWEEP_SERIES];
    bool filling; // more trials are to come
} SweepTable;

// An empty table.
SweepTable *sweep_make(Error *error);
void sweep_free(SweepTable *table);

// Sorts the values, and drops repeats.
void sweep_axis_tidy(SweepAxis *axis);

// The index of the value nearest to `value`.
size_t sweep_axis_nearest(const SweepAxis *axis, double value);

// Drops all that belongs to one instance: edits, answers and starts.
void sweep_forget_instance(Settings *settings);

// One series with no trials yet, on the axes of --vary. Every cell's model is checked.
SweepTable *sweep_plan(const Settings *settings, Error *error);

static inline size_t sweep_cell_count(const SweepTable *table)
{
    return table->axes[0].count * table->axes[1].count;
}

static inline size_t sweep_cell(const SweepTable *table, size_t x, size_t y)
{
    return x * table->axes[1].count + y;
}

// The cell's value on one axis.
static inline double sweep_value(const SweepTable *table, size_t cell, size_t axis)
{
    const size_t rows = table->axes[1].count;
    return table->axes[axis].values[axis == 0 ? cell / rows : cell % rows];
}

// Gives `settings` the cell's parameters.
bool sweep_settle(const SweepTable *table, size_t cell, Settings *settings, Error *error);

// Whether the cell belongs to the settings' --shard.
bool sweep_in_shard(const Settings *settings, size_t cell);

// Trial 1 of --seed 1 has the seed 1000001, in every cell.
uint64_t sweep_trial_seed(const Settings *settings, uint64_t trial);

typedef enum SweepOrder {
    SWEEP_BY_CELL,
    SWEEP_COARSE_FIRST, // a trial in each cell, far-apart cells first; then a second trial in each
} SweepOrder;

// Called after each trial, by one thread at a time. False, with the error set, ends the sweep.
typedef bool SweepListener(void *context, size_t cell, const SweepRow *row, Error *error);

// Runs a planned sweep on every thread. A finished row does not depend on the order or the threads.
// The table is left to the listener. Cancelling is an error, and drops the trials under way.
bool sweep_run(const SweepTable *table, SweepOrder order, SweepListener *listener, void *context,
               Progress *progress, Error *error);

// Plans and runs a sweep, and keeps its rows.
SweepTable *sweep_complete(const Settings *settings, Progress *progress, Error *error);

// Sets --vary, unless it is given, to axes that show the thresholds of the settings' model.
// It then lowers a large n too, so that the sweep is quick.
bool sweep_choose_axes(Settings *settings, Error *error);
