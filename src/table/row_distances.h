// The distances from a few rows of a table at a time to all the others. Missing values are left
// out pair by pair, and sums are scaled up to the full width, as in R's dist(). A count of
// shared features is given as a distance below zero.
#pragma once

#include "table/metric.h"

// The rows of a panel are compared at once, one in each lane of a vector.
enum { PANEL_ROWS = 16 };

typedef struct RowDistances {
    MetricKind kind;
    size_t rows, width;
    bool complete; // no value is missing
    float *values; // in the form that the metric's sums need
    float *totals; // of each row
    double unit;   // the values were divided by this, so that no sum overflows
    float chance;  // hamming, with missing values: the distance between unrelated rows
} RowDistances;

bool row_distances_make(RowDistances *distances, const DataTable *table, MetricKind kind,
                        Pool *pool);

// Sets result[PANEL_ROWS * v + i] to the distance from row first + i to each row v before `end`,
// or to NaN where the two have too little in common. `panel` is scratch: PANEL_ROWS * width.
void row_distances_panel(const RowDistances *distances, size_t first, size_t end, float *panel,
                         float *result);
