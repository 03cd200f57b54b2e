#include "figure/subject/spread.h"

#include <gsl/gsl_sort_float.h>
#include <gsl/gsl_statistics_float.h>
#include <math.h>

enum { SAMPLED_ROWS = 64, SAMPLED_VALUES = 1 << 15, SCANNED_ENTRIES = 1 << 20 };

static float quantile(float *values, size_t count, double share)
{
    return count ? gsl_stats_float_select(values, 1, count, (size_t)(share * (double)(count - 1)))
                 : 0;
}

static void measure_moments(Spread *spread, const Weights *weights)
{
    // An outlier counts as a weight at this distance from the bulk.
    const double reach = spread->peak > spread->low ? 4 * (spread->peak - spread->low) : INFINITY;
    size_t others = 0;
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

            if (isfinite(value) && row_column(row, i) != u) {
                count++;
                others += fabsf(value) != 1 && value != 0;
                const double off = value - spread->low;
                const double tamed = off > reach ? reach : off < -reach ? -reach : off;
                sum += tamed;
                squares += tamed * tamed;
                least = value < least ? value : least;
                most = value > most ? value : most;
            }
        }
        if (weights_implied_zeros(weights, row) > 0) {
            count += weights_implied_zeros(weights, row);
            least = fminf(least, 0);
            most = fmaxf(most, 0);
        }
    }
    if (count > 0) {
        spread->zeros_and_ones =
            others == 0 && most - least == 1 && spread->sign * (most + least) > 0;
        spread->least = least;
        spread->most = most;
        spread->mean = spread->low + sum / count;
        spread->deviation = sqrt(fmax(0, squares - sum * sum / count) / count);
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

// The sampled rows' weights by lag, as if each row were sorted outwards from the diagonal.
typedef struct Ranks {
    float at[LIMIT_K + 1][SAMPLED_ROWS]; // lag 0 holds the heaviest
} Ranks;

static void rank_row(Ranks *ranks, size_t row, const float *values, size_t count, bool sparse)
{
    float heaviest[2 * LIMIT_K] = {0};
    const size_t ranked = count < COUNT_OF(heaviest) ? count : COUNT_OF(heaviest);
    const size_t last = ranked ? ranked - 1 : 0;
    gsl_sort_float_largest(heaviest, ranked, values, 1, count);
    for (size_t i = 0; i < COUNT_OF(heaviest); i++) {
        const float value = sparse ? fmaxf(heaviest[i], 0) : heaviest[i < last ? i : last];
        ranks->at[1 + i / 2][row] += value / 2;
    }
    ranks->at[0][row] = heaviest[0];
}

static double measure_small(const Spread *spread, float *sample, size_t count)
{
    size_t above = 0;
    for (size_t i = 0; i < count; i++) {
        if (sample[i] > spread->least) {
            sample[above++] = sample[i] - (float)spread->least;
        }
    }
    return above ? quantile(sample, above, 0.25) : spread->most - spread->least;
}

bool spread_measure(Spread *spread, const Weights *weights, double sign)
{
    *spread = (Spread){.n = weights->n, .sign = sign};
    Pool pool = {0};
    float *values = POOL_ARRAY(&pool, weights->n, float);
    float *sample = POOL_ARRAY(&pool, SAMPLED_VALUES, float);
    Ranks *ranks = POOL_ARRAY(&pool, 1, Ranks);
    if (!values || !sample || !ranks) {
        pool_free(&pool);
        return false;
    }
    const size_t rows = weights->n < SAMPLED_ROWS ? weights->n : SAMPLED_ROWS;
    size_t sampled = 0;
    for (size_t i = 0; i < rows; i++) {
        const size_t count = copy_row(weights, (Vertex)(i * weights->n / rows), sign, values);
        for (size_t j = 0; j < count; j += 1 + count / (SAMPLED_VALUES / SAMPLED_ROWS)) {
            sample[sampled++] = values[j];
        }
        rank_row(ranks, i, values, count, !weights->dense);
    }
    spread->peak = quantile(ranks->at[0], rows, 0.9);
    for (size_t lag = 1; lag <= LIMIT_K; lag++) {
        spread->profile[lag] = quantile(ranks->at[lag], rows, 0.5);
    }
    spread->low = weights->dense ? quantile(sample, sampled, 0.25) : 0;
    measure_moments(spread, weights);
    spread->small = measure_small(spread, sample, sampled);
    pool_free(&pool);
    return true;
}
