#include "figure/spread.h"

#include <gsl/gsl_sort_float.h>
#include <gsl/gsl_statistics_float.h>
#include <math.h>

enum { SAMPLED_ROWS = 64, SAMPLED_VALUES = 1 << 15, SCANNED_ENTRIES = 1 << 20 };

static float quantile(float *values, size_t count, double share)
{
    return count ? gsl_stats_float_select(values, 1, count, (size_t)(share * (double)(count - 1)))
                 : 0;
}

// A sparse row's other pairs weigh 0.
static double implied_zeros(const Weights *weights, Row row)
{
    const double shown = 1 - (double)weights->hidden_below * 0x1p-64;
    return weights->dense ? 0 : shown * (double)(weights->n - 1 - row.count);
}

static void measure_moments(Spread *spread, const Weights *weights)
{
    double count = 0;
    double sum = 0;
    double squares = 0;
    float least = INFINITY;
    float most = -INFINITY;
    const size_t stride = 1 + weights_entries(weights) / SCANNED_ENTRIES;
    for (size_t u = 0; u < weights->n; u += stride) {
        const Row row = weights_row(weights, (Vertex)u);
        for (size_t i = 0; i < row.count; i++) {
            const float value = (float)spread->sign * row.values[i];
            spread->has_missing |= isnan(value);
            if (isfinite(value) && row_column(row, i) != u) {
                count++;
                sum += value;
                squares += (double)value * value;
                least = value < least ? value : least;
                most = value > most ? value : most;
            }
        }
        if (implied_zeros(weights, row) > 0) {
            count += implied_zeros(weights, row);
            least = fminf(least, 0);
            most = fmaxf(most, 0);
        }
    }
    if (count > 0) {
        spread->least = least;
        spread->most = most;
        spread->mean = sum / count;
        spread->deviation = sqrt(fmax(0, squares / count - spread->mean * spread->mean));
    }
}

// The observed weights of a row that are stored, without the diagonal.
static size_t copy_row(const Weights *weights, Vertex u, double sign, float *values)
{
    const Row row = weights_row(weights, u);
    size_t count = 0;
    for (size_t i = 0; i < row.count; i++) {
        if (isfinite(row.values[i]) && row_column(row, i) != u) {
            values[count++] = (float)sign * row.values[i];
        }
    }
    return count;
}

// Returns the row's heaviest weight.
static float add_to_profile(Spread *spread, const float *values, size_t count, bool sparse,
                            double share)
{
    float heaviest[2 * LIMIT_K] = {0};
    const size_t ranked = count < COUNT_OF(heaviest) ? count : COUNT_OF(heaviest);
    gsl_sort_float_largest(heaviest, ranked, values, 1, count);
    for (size_t i = 0; i < COUNT_OF(heaviest); i++) {
        const double value = sparse       ? fmaxf(heaviest[i], 0)
                             : i < ranked ? heaviest[i]
                                          : spread->mean;
        spread->profile[1 + i / 2] += value * share / 2;
    }
    return heaviest[0];
}

static void measure_quantiles(Spread *spread, float *sample, size_t count, bool sparse)
{
    spread->low = sparse ? spread->least : quantile(sample, count, 0.25);
    size_t above = 0;
    for (size_t i = 0; i < count; i++) {
        if (sample[i] > spread->least) {
            sample[above++] = sample[i] - (float)spread->least;
        }
    }
    spread->small = above ? quantile(sample, above, 0.25) : spread->most - spread->least;
}

bool spread_measure(Spread *spread, const Weights *weights, double sign)
{
    *spread = (Spread){.sign = sign, .has_missing = weights->hidden_below != 0};
    measure_moments(spread, weights);

    Pool pool = {0};
    const size_t rows = weights->n < SAMPLED_ROWS ? weights->n : SAMPLED_ROWS;
    float *values = POOL_ARRAY(&pool, weights->n, float);
    float *sample = POOL_ARRAY(&pool, SAMPLED_VALUES, float);
    float peaks[SAMPLED_ROWS];
    size_t sampled = 0;
    for (size_t i = 0; i < rows && !pool.failed; i++) {
        const size_t count = copy_row(weights, (Vertex)(i * weights->n / rows), sign, values);
        for (size_t j = 0; j < count; j += 1 + count / (SAMPLED_VALUES / SAMPLED_ROWS)) {
            sample[sampled++] = values[j];
        }
        peaks[i] = add_to_profile(spread, values, count, !weights->dense, 1 / (double)rows);
    }
    const bool measured = !pool.failed;
    if (measured) {
        spread->peak = quantile(peaks, rows, 0.9);
        measure_quantiles(spread, sample, sampled, !weights->dense);
    }
    pool_free(&pool);
    return measured;
}
