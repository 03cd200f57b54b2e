// An axis of a chart, and the round values to mark along it.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MOST_TICKS = 16 };

typedef struct ChartAxis {
    const char *label;  // or NULL
    const char *symbol; // or NULL; in cells it names a y axis, beside the highest value
    double low, high;
    bool log;     // low must then be positive
    bool whole;   // its values are counts
    bool percent; // its values are shares
    bool widen;   // out to the next round values
    bool bare;    // no labels: a chart next to this one has them
    bool flush;   // the range meets the frame, as a map's does

    // Optional: the only values that may be marked, rising.
    const double *marks;
    size_t mark_count;
} ChartAxis;

typedef struct Ticks {
    size_t count;
    double at[MOST_TICKS];
    char labels[MOST_TICKS][24];
} Ticks;

// An axis with no range yet, for axis_include().
ChartAxis axis_empty(const char *label);

// Stretches the range to hold `value`, unless the axis cannot show it.
void axis_include(ChartAxis *axis, double value);

// Where `value` lies, from 0 at the low end to 1 at the high one, and the inverse.
double axis_share(const ChartAxis *axis, double value);
double axis_value(const ChartAxis *axis, double share);

// About `wanted` ticks or fewer. It gives an empty or flat range some room, and widens it if asked.
Ticks axis_ticks(ChartAxis *axis, double wanted);

// The first of 1, 2, 5, 10, 20 and so on that reaches `least`.
size_t round_stride(double least);
