// An algorithm's own picture, as data: a histogram, a scatter or curves.
#pragma once

#include <stdbool.h>

#include "base/pool.h"

enum { PLOT_SERIES = 4, STAGE_PLOTS = 2 };

typedef enum SeriesStyle {
    SERIES_LINE,
    SERIES_BARS,
    SERIES_DOTS,
    SERIES_VERTICES, // dots, one for each vertex in turn, which the figure may colour and name
} SeriesStyle;

typedef struct PlotPoint {
    float x, y;
} PlotPoint;

typedef struct Series {
    const char *label;
    SeriesStyle style;
    size_t count;
    PlotPoint *points;
} Series;

// Texts are literals. A plot with no series is not shown.
typedef struct Plot {
    const char *title, *x_label, *y_label;
    bool log_x, log_y, equal_axes;
    size_t series_count;
    Series series[PLOT_SERIES];
    const char *marker_label; // a vertical line at x = marker, or NULL for none
    double marker;
} Plot;

bool plot_clone(Plot *copy, Pool *pool, const Plot *plot);
