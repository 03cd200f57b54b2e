#include "step/plot.h"

bool plot_clone(Plot *copy, Pool *pool, const Plot *plot)
{
    *copy = *plot;
    for (size_t i = 0; i < copy->series_count; i++) {
        Series *series = &copy->series[i];
        series->points = POOL_COPY(pool, series->points, series->count, PlotPoint);
    }
    return !pool->failed;
}
