#include "ring/fit/extremes.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

static void measure_row(const Weights *weights, Vertex u, double *least, double *most, double *sum)
{
    const Row row = weights_row(weights, u);
    float low = row.columns && row.count + 1 < weights->n ? 0 : INFINITY;
    float high = -low;
    double total = 0;
    for (size_t i = 0; i < row.count; i++) {
        const float w = row.values[i];
        if (!isnan(w) && row_column(row, i) != u) {
            low = w < low ? w : low;
            high = w > high ? w : high;
            total += w;
        }
    }
    *least = low <= high ? low : 0;
    *most = low <= high ? high : 0;
    *sum = total;
}

static double variation(const double *values, size_t count)
{
    return gsl_stats_sd(values, 1, count) / gsl_stats_mean(values, 1, count);
}

bool extremes_find(Extremes *extremes, const Weights *weights, Error *error)
{
    const size_t n = weights->n;
    Pool scratch = {0};
    double *least = POOL_ARRAY(&scratch, 3 * n, double);
    if (!least) {
        return error_out_of_memory(error);
    }
    double *most = least + n;
    double *sums = most + n;
#pragma omp parallel for if (weights_entries(weights) > 4000000)
    for (size_t u = 0; u < n; u++) {
        measure_row(weights, (Vertex)u, &least[u], &most[u], &sums[u]);
    }
    *extremes = (Extremes){.peaks_vary_with_sums = variation(most, n) > 0.6 * variation(sums, n)};
    extremes->least = gsl_stats_median(least, 1, n);
    extremes->most = gsl_stats_median(most, 1, n);
    const double span = extremes->most - extremes->least;
    for (size_t u = 0; span > 0 && u < n; u++) {
        extremes->wild_rows += most[u] > extremes->most + 10 * span;
        extremes->wild_rows += least[u] < extremes->least - 10 * span;
    }
    pool_free(&scratch);
    return true;
}

void extremes_clip(const Extremes *extremes, Weights *weights)
{
    const double span = extremes->most - extremes->least;
    const float low = (float)(extremes->least - span);
    const float high = (float)(extremes->most + span);
    for (Vertex u = 0; span > 0 && u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        float *values = weights_row_values(weights, u);
        for (size_t i = 0; i < row.count; i++) {
            if (row_column(row, i) != u) {
                values[i] = values[i] > high ? high : values[i] < low ? low : values[i];
            }
        }
    }
}
