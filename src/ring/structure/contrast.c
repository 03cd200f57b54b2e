#include "ring/structure/contrast.h"

#include <gsl/gsl_statistics_float.h>

#include "base/vector.h"
#include "graph/weight_summary.h"

enum { BALANCING_PASSES = 6, SAMPLED_PLACES = 1024, FAR_SAMPLES = 4096 };

// A lag whose mean is below this share of the first ends the profile.
static const double FAINTEST = 0.03;

// Far pairs of a clean matrix have no variance, but near ones are never that exact.
static const double LEAST_NOISE = 0.05;

// Balancing always evens the band a little, by raising the ends of pieces. It must do better,
// and the more so the less the band stands out of its background, as in distances.
static const double BALANCING_PAYS = 0.75;

// Weights are like counts if far pairs are positive, and below this share of the band.
static const double COUNTS_BACKGROUND = 0.1;

typedef struct RowTotal {
    double sum;
    uint32_t missing;
} RowTotal;

// Of a row's weights, each times the factor of its column.
VECTORISED static RowTotal scaled_total(Row row, const float *factors)
{
    enum { LANES = 16 };
    double sums[LANES] = {0};
    uint32_t missing[LANES] = {0};
    size_t i = 0;
    for (; !row.columns && i + LANES <= row.count; i += LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            const float value = row.values[i + lane] * factors[i + lane];
            sums[lane] += weight_or_zero(value);
            missing[lane] += isnan(value) != 0;
        }
    }
    RowTotal total = {0};
    for (size_t lane = 0; i > 0 && lane < LANES; lane++) {
        total = (RowTotal){total.sum + sums[lane], total.missing + missing[lane]};
    }
    for (; i < row.count; i++) {
        const float value = row.values[i] * factors[row_column(row, i)];
        total = (RowTotal){total.sum + weight_or_zero(value), total.missing + (isnan(value) != 0)};
    }
    return total;
}

// Sinkhorn's balancing, with the damped step that suits a symmetric matrix.
static void balance(Contrast *contrast, float *next)
{
    const Weights *weights = contrast->weights;
    float *factors = contrast->factors;
    for (size_t pass = 0; pass < BALANCING_PASSES; pass++) {
#pragma omp parallel for if (weights_entries(weights) > 4000000)
        for (size_t u = 0; u < weights->n; u++) {
            const RowTotal total = scaled_total(weights_row(weights, (Vertex)u), factors);
            const double observed = (double)(weights->n - 1 - total.missing);
            next[u] = total.sum > 0 ? (float)sqrt(factors[u] * observed / total.sum) : factors[u];
        }
        for (Vertex u = 0; u < weights->n; u++) {
            factors[u] = next[u];
        }
    }
}

static float levelled_at(const Contrast *contrast, const Answer *order, size_t p, size_t q)
{
    const Vertex u = order->order[p], v = order->order[q];
    return contrast_levelled(contrast, u, v, weights_at(contrast->weights, u, v));
}

// Pairs at least a third of the way round, as a ring; a line's two ends are not among them.
static size_t sample_far(const Contrast *contrast, const Answer *order, size_t count, float *values)
{
    Rng rng = rng_make(0, STREAM_DIAGNOSIS, 1);
    size_t kept = 0;
    for (size_t i = 0; i < FAR_SAMPLES; i++) {
        const size_t p = rng_below(&rng, count);
        const size_t q = (p + (count + 2) / 3 + rng_below(&rng, count / 3)) % count;
        values[kept] = levelled_at(contrast, order, p, q);
        kept += isnan(values[kept]) ? 0U : 1U;
    }
    return kept;
}

// Values are clipped at the upper quartile of the adjacent pairs that exceed the far ones' median,
// and as far below that median.
static void choose_clip(Contrast *contrast, const Answer *order, size_t count, float middle,
                        float *values)
{
    size_t kept = 0;
    for (size_t p = 0; p + 1 < count; p += 1 + count / SAMPLED_PLACES) {
        values[kept] = levelled_at(contrast, order, p, p + 1);
        kept += values[kept] > middle;
    }
    contrast->high = kept ? gsl_stats_float_select(values, 1, kept, 3 * kept / 4) : middle;
    contrast->low = 2 * middle - contrast->high;
}

static void measure_profile(Contrast *contrast, const Answer *order, size_t count)
{
    const size_t most = count / 4 < PROFILE_REACH ? count / 4 : PROFILE_REACH;
    double sums[PROFILE_REACH + 1] = {0}, counts[PROFILE_REACH + 1] = {0};
    double squares[PROFILE_REACH + 1] = {0};
    for (size_t p = 0; p < count; p += 1 + count / SAMPLED_PLACES) {
        for (size_t lag = answer_reach(order, p, most); lag > 0; lag--) {
            const Vertex other = order->order[place_wrap(p + lag, order->n)];
            const float value = contrast_at(contrast, order->order[p], other);
            sums[lag] += isnan(value) ? 0 : value;
            squares[lag] += isnan(value) ? 0 : value * value;
            counts[lag] += !isnan(value);
        }
    }
    contrast->reach = 0;
    double strongest = 0;
    for (size_t lag = 1; lag <= most; lag++) {
        contrast->profile[lag] = fmax(0, sums[lag] / fmax(1, counts[lag]));
        strongest = fmax(strongest, contrast->profile[lag]);
        if (contrast->profile[lag] > FAINTEST * strongest) {
            contrast->reach = lag;
        } else if (contrast->reach > 0) {
            break;
        }
    }
    const bool like_counts =
        contrast->background > 0 && contrast->background < COUNTS_BACKGROUND * strongest;
    const double dispersion = like_counts ? contrast->noise / contrast->background : 0;
    contrast->noise = fmax(contrast->noise, pow(LEAST_NOISE * strongest, 2));
    for (size_t lag = 1; lag <= contrast->reach; lag++) {
        const double variance =
            squares[lag] / fmax(1, counts[lag]) - pow(contrast->profile[lag], 2);
        contrast->variance[lag] = fmax(contrast->noise, variance);
    }
    contrast->counting = !like_counts ? INFINITY
                                      : dispersion * (contrast->background + contrast->profile[1]) /
                                            contrast->variance[1];
    // A search can make adjacent pairs look more even than they are.
    if (contrast->reach > 1) {
        contrast->variance[1] =
            fmax(contrast->variance[1],
                 contrast->variance[2] * contrast->profile[1] / contrast->profile[2]);
    }
}

void contrast_measure(Contrast *contrast, const Answer *order, size_t count, Pool *scratch)
{
    float *far = POOL_ARRAY(scratch, FAR_SAMPLES + SAMPLED_PLACES + 1, float);
    const size_t kept = far && count > 3 ? sample_far(contrast, order, count, far) : 0;
    contrast->reach = 0;
    if (kept > 1) {
        choose_clip(contrast, order, count, (float)gsl_stats_float_median(far, 1, kept),
                    far + kept);
        for (size_t i = 0; i < kept; i++) {
            far[i] = fmaxf(contrast->low, fminf(far[i], contrast->high));
        }
        contrast->background = (float)gsl_stats_float_mean(far, 1, kept);
        contrast->noise = gsl_stats_float_variance(far, 1, kept);
        measure_profile(contrast, order, count);
    }
    pool_release(scratch, far);
}

Support contrast_support(const Contrast *contrast, const Answer *order, size_t place)
{
    Support support = {0};
    for (int forwards = 0; forwards < 2; forwards++) {
        size_t other = place;
        for (size_t lag = 1; lag <= contrast->reach; lag++) {
            const size_t link = forwards ? other : place_before(other, order->n);
            if (!order->linked[link]) {
                break;
            }
            other = forwards ? place_wrap(other + 1, order->n) : link;
            support_add(&support, contrast, lag, contrast->profile[lag],
                        contrast_at(contrast, order->order[place], order->order[other]));
        }
    }
    return support;
}

// The mean square by which the vertices' shares of the usual support miss 1.
static double unevenness(Contrast *contrast, const Answer *order, Pool *pool)
{
    contrast_measure(contrast, order, order->n, pool);
    double sum = 0;
    for (size_t place = 0; place < order->n; place += 1 + order->n / SAMPLED_PLACES) {
        sum += pow(support_share(contrast_support(contrast, order, place)) - 1, 2);
    }
    return contrast->reach ? sum : INFINITY;
}

bool contrast_make(Contrast *contrast, const Weights *weights, const Answer *order, Pool *pool)
{
    const size_t n = weights->n;
    *contrast = (Contrast){.weights = weights, .factors = POOL_ARRAY(pool, n, float)};
    Contrast balanced = {.weights = weights, .factors = POOL_ARRAY(pool, n, float)};
    float *next = POOL_ARRAY(pool, n, float);
    if (pool->failed) {
        return false;
    }
    for (Vertex v = 0; v < n; v++) {
        contrast->factors[v] = balanced.factors[v] = 1;
    }
    const double raw = unevenness(contrast, order, pool);
    if (weights_summarise(weights).least >= 0) {
        balance(&balanced, next);
        const double even = unevenness(&balanced, order, pool);
        const double standing_out =
            balanced.profile[1] / (balanced.profile[1] + balanced.background);
        *contrast = even < BALANCING_PAYS * standing_out * raw ? balanced : *contrast;
    }
    return !pool->failed;
}
