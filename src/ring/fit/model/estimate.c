#include "ring/fit/model/estimate.h"

#include <math.h>
#include <string.h>

#include "ring/fit/model/curve.h"
#include "ring/fit/model/lag_table.h"

// The bins, and after them the far lags if there are any.
typedef struct ProfileEstimate {
    LagTable table;
    size_t count;
    double lag[MOST_BINS + 1];
    double exposure[MOST_BINS + 1];
    double log_mean[MOST_BINS + 1];
    double dispersion[MOST_OCTAVES + 1]; // variance over mean
} ProfileEstimate;

static LagTotal total_of(const ProfileEstimate *estimate, size_t i)
{
    return i < estimate->table.count ? estimate->table.bins[i].total : estimate->table.far;
}

// The squared differences between the near and the far half of a range of bins, block by block,
// over what Poisson counts would give. What the halves share, such as a stretch of closely spaced
// vertices, says nothing for or against an order, and cancels.
typedef struct HalfContrast {
    double observed, expected;
    double blocks; // how many independent ones these are worth
} HalfContrast;

static HalfContrast measure_contrast(const ProfileEstimate *estimate, size_t first, size_t end)
{
    const LagBin *bins = estimate->table.bins;
    double ratio[BINS_PER_OCTAVE];
    for (size_t i = first; i < end; i++) {
        ratio[i - first] = bins[i].total.weight / estimate->exposure[i];
    }
    HalfContrast contrast = {0};
    double squares = 0;
    for (size_t block = 0; block < bins[first].block_count; block++) {
        double weight[2] = {0};
        double mean[2] = {0};
        for (size_t i = first; i < end; i++) {
            const size_t half = 2 * i >= first + end;
            const LagTotal total = bins[i].blocks[block];
            weight[half] += total.weight;
            mean[half] += total.exposure * ratio[i - first];
        }
        if (mean[0] > 1e-9 && mean[1] > 1e-9) {
            const double precision = mean[0] * mean[1] / (mean[0] + mean[1]);
            const double difference = precision * (weight[0] / mean[0] - weight[1] / mean[1]);
            contrast.observed += difference * difference;
            contrast.expected += precision;
            squares += precision * (precision + 0.5); // rare counts vary more than Gaussians
        }
    }
    contrast.blocks = squares > 0 ? contrast.expected * contrast.expected / squares : 0;
    return contrast;
}

static void measure_noise(ProfileEstimate *estimate, const Arrangement *arrangement)
{
    const LagTable *table = &estimate->table;
    const double usual = affinity_dispersion(arrangement->affinity);
    double dispersion = usual;
    for (size_t octave = 0, first = 0; octave <= MOST_OCTAVES; octave++) {
        size_t end = first;
        while (end < table->count && table->bins[end].octave == octave) {
            end++;
        }
        // Lag 1 has no halves. It is compared with lag 2, place by place.
        HalfContrast contrast = {0};
        if (octave == 0 && table->count > 1) {
            contrast = measure_contrast(estimate, 0, 2);
        } else if (end > first + 1) {
            contrast = measure_contrast(estimate, first, end);
        }
        if (contrast.blocks > 1) {
            const double measured =
                fmax(contrast.observed / contrast.expected, LEAST_NOISE * usual);
            const double change = log(measured / dispersion);
            const double doubt = NOISE_ERRORS * sqrt(2 / contrast.blocks);
            dispersion *= exp(change - fmax(-doubt, fmin(doubt, change)));
        }
        estimate->dispersion[octave] = dispersion;
        first = end;
    }
}

static double dispersion_at(const ProfileEstimate *estimate, size_t i)
{
    return estimate->dispersion[estimate->table.bins[i < estimate->table.count ? i : i - 1].octave];
}

static void fit_curve(ProfileEstimate *estimate)
{
    double *mean = estimate->log_mean;
    double pooled[MOST_BINS + 1];
    double precision[MOST_BINS + 1];
    for (size_t i = 0; i < estimate->count; i++) {
        mean[i] = total_of(estimate, i).weight / estimate->exposure[i];
    }
    curve_make_falling(mean, estimate->exposure, estimate->count, pooled);
    size_t levels = 1;
    for (size_t i = 1; i < estimate->count; i++) {
        levels += mean[i] < mean[i - 1];
    }
    for (size_t i = 0; i < estimate->count; i++) {
        // Half a count keeps a weight that was never seen from being impossible.
        const double floored =
            fmin(fmax(mean[i], 0.5 / pooled[i]), i ? exp(mean[i - 1]) : INFINITY);
        precision[i] = floored * estimate->exposure[i] / dispersion_at(estimate, i);
        mean[i] = log(floored);
    }
    if (levels <= 2) { // a single step is as simple as a curve can be
        return;
    }
    double smooth[MOST_BINS + 1];
    memcpy(smooth, mean, sizeof smooth);
    curve_smooth(estimate->lag, smooth, precision, estimate->count);
    curve_make_falling(smooth, precision, estimate->count, NULL);
    // A fall too small to be sure of is still the best guide that there is.
    if (smooth[0] > smooth[estimate->count - 1]) {
        memcpy(mean, smooth, sizeof smooth);
    }
}

static bool fit_profile(ProfileEstimate *estimate, Pool *pool, Arrangement *arrangement)
{
    const LagTable *table = &estimate->table;
    if (!lag_table_make(&estimate->table, pool, arrangement)) {
        return false;
    }
    estimate->count = table->count + (table->far.exposure > 0.5);
    for (size_t i = 0; i < estimate->count; i++) {
        estimate->exposure[i] = fmax(total_of(estimate, i).exposure, 1e-6);
        estimate->lag[i] =
            i < table->count
                ? (double)(table->bins[i].first + table->bins[i].end - 1) / 2
                : (double)(arrangement->most_reach + arrangement_last_lag(arrangement)) / 2;
    }
    measure_noise(estimate, arrangement);
    fit_curve(estimate);
    arrangement->far_mean = exp(estimate->log_mean[estimate->count - 1]);
    return true;
}

// Straight between the middles of the bins, and on to the end of the last.
static void interpolate(const ProfileEstimate *estimate, size_t lags, double *log_mean)
{
    const size_t count = estimate->table.count;
    for (size_t lag = 1, i = 0; lag <= lags; lag++) {
        i += i + 2 < count && (double)lag > estimate->lag[i + 1];
        const double slope = i + 1 < count ? (estimate->log_mean[i + 1] - estimate->log_mean[i]) /
                                                 (estimate->lag[i + 1] - estimate->lag[i])
                                           : 0;
        log_mean[lag] = estimate->log_mean[i] + slope * ((double)lag - estimate->lag[i]);
    }
}

// Each bias goes half way, since its neighbours move too. It is then shrunk towards 1 by as much
// as the rows' differences could be chance (empirical Bayes).
static void update_biases(Arrangement *arrangement, size_t lags, Kernel kernel, double *expected)
{
    const size_t n = arrangement->n;
    const Affinity *affinity = arrangement->affinity;
    const bool ring = arrangement->shape == SHAPE_RING;
    const double far = affinity->weights.dense ? 0 : arrangement->far_mean;

    for (size_t lag = 1; lag <= lags; lag++) {
        const double excess = (arrangement->mean[lag] - far) * (ring && 2 * lag == n ? 0.5 : 1);
        kernel.cost[lag] = kernel.cost[-(ptrdiff_t)lag] = (float)-excess;
    }
    double all = 0;
    for (size_t v = 0; v < n; v++) {
        all += arrangement->bias[v];
    }
    const double noise = affinity_dispersion(affinity);
    double spread = 0;
    double squares = 0;
    for (size_t p = 0; p < n; p++) {
        const Vertex v = arrangement->order[p];
        const ptrdiff_t at = (ptrdiff_t)p;
        const double near =
            arrangement_sum(arrangement, v, (PlaceRange){at - (ptrdiff_t)lags, lags},
                            kernel_from(kernel, -(ptrdiff_t)lags)) +
            arrangement_sum(arrangement, v, (PlaceRange){at + 1, lags}, kernel_from(kernel, 1));
        expected[v] = fmax(near / arrangement->bias[v] + far * (all - arrangement->bias[v]), 1e-9);
        spread += pow(affinity->total[v] - expected[v], 2) - noise * expected[v];
        squares += expected[v] * expected[v];
    }
    const double prior = noise / fmax(spread / squares, 1e-12);
    double sum = 0;
    for (size_t v = 0; v < n; v++) {
        expected[v] = (affinity->total[v] + prior) / (expected[v] + prior);
        expected[v] = sqrt(expected[v] * arrangement->bias[v]);
        sum += expected[v];
    }
    for (size_t v = 0; v < n; v++) {
        arrangement->bias[v] = arrangement->bias_at[arrangement->position[v]] =
            (float)(expected[v] * (double)n / sum);
    }
}

// The least reach that leaves joins in no doubt, and whose score has most of its fall behind it.
static size_t ample_reach(const Arrangement *arrangement, const double *gain, const double *cost,
                          size_t reach)
{
    double weight = 0;
    double pairs = 0;
    double score = 0;
    for (size_t lag = 1; lag < reach; lag++) {
        weight += (double)lag * arrangement->mean[lag];
        pairs += (double)lag;
        score += (double)lag * (arrangement->mean[lag] * gain[lag] - cost[lag]);
        if (score - weight * gain[lag + 1] + pairs * cost[lag + 1] > AMPLE_JOIN &&
            arrangement->mean[lag] < arrangement->mean[1] / 16) {
            return lag;
        }
    }
    return reach;
}

static void set_score(const ProfileEstimate *estimate, Arrangement *arrangement,
                      const double *log_mean, size_t lags, double *gain, double *cost)
{
    const double n = (double)arrangement->n;
    const bool ring = arrangement->shape == SHAPE_RING;
    size_t reach = 0;
    size_t bin = estimate->table.count - 1;
    gain[lags] = cost[lags] = arrangement->information = 0;
    for (size_t lag = lags - 1; lag >= 1; lag--) {
        bin -= lag < estimate->table.bins[bin].first;
        const double dispersion = dispersion_at(estimate, bin);
        const double mean = exp(log_mean[lag]);
        gain[lag] = gain[lag + 1] + (log_mean[lag] - log_mean[lag + 1]) / dispersion;
        cost[lag] = cost[lag + 1] + (mean - exp(log_mean[lag + 1])) / dispersion;
        arrangement->information +=
            (mean * gain[lag] - cost[lag]) * (ring ? 1 : 1 - (double)lag / n);
        reach = reach == 0 && arrangement->information > NEGLIGIBLE_TAIL ? lag : reach;
    }
    reach = reach < arrangement->trusted_reach ? reach : arrangement->trusted_reach;
    reach =
        arrangement->affinity->weights.dense ? reach : ample_reach(arrangement, gain, cost, reach);
    for (size_t lag = 1; lag <= reach; lag++) {
        gain[lag] -= gain[reach + 1];
        cost[lag] -= cost[reach + 1];
    }
    arrangement_set_score(arrangement, gain, cost, reach);
}

static void keep_profile(const ProfileEstimate *estimate, Arrangement *arrangement)
{
    LagProfile *profile = &arrangement->profile;
    profile->count = estimate->table.count;
    arrangement->poisson_fit = 0;
    for (size_t i = 0; i < estimate->count; i++) {
        const double weight = total_of(estimate, i).weight;
        const double mean = exp(estimate->log_mean[i]);
        arrangement->poisson_fit += weight * estimate->log_mean[i] - estimate->exposure[i] * mean;
        if (i < profile->count) {
            profile->lag[i] = (float)estimate->lag[i];
            profile->observed[i] = (float)(weight / estimate->exposure[i]);
            profile->fitted[i] = (float)mean;
        }
    }
    for (size_t v = 0; v < arrangement->n; v++) {
        arrangement->poisson_fit += arrangement->affinity->total[v] * logf(arrangement->bias[v]);
    }
}

bool estimate_model(Arrangement *arrangement, size_t rounds)
{
    const size_t last = arrangement_last_lag(arrangement);
    const size_t lags = last < arrangement->most_reach ? last : arrangement->most_reach;
    bool ok = true;
    for (size_t round = 0; ok && round <= rounds; round++) {
        Pool scratch = {0};
        ProfileEstimate *estimate = POOL_ARRAY(&scratch, 1, ProfileEstimate);
        double *log_mean = POOL_ARRAY(&scratch, 3 * (lags + 1), double);
        double *expected = POOL_ARRAY(&scratch, arrangement->n, double);
        float *table = POOL_ARRAY(&scratch, 4 * lags + 2, float);
        ok = !scratch.failed && fit_profile(estimate, &scratch, arrangement);
        if (ok) {
            interpolate(estimate, lags, log_mean);
            for (size_t lag = 1; lag <= lags; lag++) {
                arrangement->mean[lag] = (float)exp(log_mean[lag]);
            }
        }
        if (ok && round < rounds) {
            update_biases(arrangement,
                          arrangement->affinity->weights.dense || lags < LEAST_SPARSE_REACH
                              ? lags
                              : LEAST_SPARSE_REACH,
                          (Kernel){table + lags, table + 3 * lags + 1}, expected);
        } else if (ok) {
            set_score(estimate, arrangement, log_mean, lags, log_mean + lags + 1,
                      log_mean + 2 * (lags + 1));
            keep_profile(estimate, arrangement);
        }
        pool_free(&scratch);
    }
    return ok;
}
