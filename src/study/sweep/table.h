// Success rates over a grid of one or two parameters.
#pragma once

#include "study/options/settings.h"

enum { SWEEP_SERIES = 12, SWEEP_CELLS = 250000, SWEEP_COARSEST_STRIDE = 16 };

// With its 95% interval. All are NaN where a file did not give it.
typedef struct Estimate {
    double mean, low, high;
} Estimate;

// The trials of one cell of the grid.
typedef struct SweepRow {
    uint64_t trials; // 0 where nothing is known yet
    Estimate exact;  // the share of exact answers, with Wilson's interval
    Estimate missed; // the mean share of edges missed or vertices misplaced, with Student's

    // Known only to a sweep run here, not to one read from a file.
    uint64_t failed_seed; // of the first trial that was not exact, where exact.mean < 1
} SweepRow;

// An absent second axis has one value.
typedef struct SweepAxis {
    OptionId option; // OPTION_COUNT for a parameter that only a CSV names
    const char *name;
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
} SweepTable;

// An empty table.
SweepTable *sweep_make(Error *error);
void sweep_free(SweepTable *table);

// Sorts the values, and drops repeats.
void sweep_axis_tidy(SweepAxis *axis);

// The index of the value nearest to `value`.
size_t sweep_axis_nearest(const SweepAxis *axis, double value);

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
bool sweep_set_cell(const SweepTable *table, size_t cell, Settings *settings, Error *error);
