#include "ring/fit/model/normal_scores.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

#include "ring/fit/model/constants.h"

enum { KNOTS = 256, RADIX_BITS = 11 };

// The score is interpolated between quantiles that are evenly spaced in it, so the tails, where
// the nearest pairs are, keep their detail.
typedef struct ScoreTable {
    size_t count;
    float weight[KNOTS], score[KNOTS], slope[KNOTS];
} ScoreTable;

static uint32_t sort_key(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ (bits >> 31 ? UINT32_MAX : 1U << 31);
}

// Three passes, so the result is in `to`. A comparison sort would take longer than the whole fit.
static void radix_sort(float *from, float *to, size_t count)
{
    for (unsigned shift = 0; shift < 32; shift += RADIX_BITS) {
        const uint32_t mask = (1U << RADIX_BITS) - 1;
        uint32_t start[(1 << RADIX_BITS) + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            start[(sort_key(from[i]) >> shift & mask) + 1]++;
        }
        for (size_t digit = 0; digit < mask; digit++) {
            start[digit + 1] += start[digit];
        }
        for (size_t i = 0; i < count; i++) {
            to[start[sort_key(from[i]) >> shift & mask]++] = from[i];
        }
        float *const sorted = to;
        to = from;
        from = sorted;
    }
}

static size_t sample_cells(const Weights *weights, float *sample)
{
    const size_t n = weights->n;
    const size_t pairs = n * (n - 1) / 2;
    size_t count = 0;
    for (size_t i = 0; i < pairs && i < RANK_SAMPLE; i++) {
        const size_t u = i % n;
        const size_t lag = 1 + (pairs <= RANK_SAMPLE ? i / n : rng_mix(i) % (n - 1));
        sample[count] = weights->dense[u * n + (u + lag) % n];
        count += isnan(sample[count]) ? 0 : 1;
    }
    return count;
}

static void find_quantiles(ScoreTable *table, const float *sorted, size_t count)
{
    const double extreme = gsl_cdf_ugaussian_Qinv(0.5 / (double)count);
    table->count = 0;
    for (size_t knot = 0, end = 0; knot < KNOTS; knot++) {
        const double share = gsl_cdf_ugaussian_P(extreme * (2 * (double)knot / (KNOTS - 1) - 1));
        size_t first = (size_t)(share * (double)count);
        if (first < end || first >= count) {
            continue;
        }
        for (end = first; end < count && sorted[end] == sorted[first]; end++) {
        }
        for (; first > 0 && sorted[first - 1] == sorted[end - 1]; first--) {
        }
        table->weight[table->count] = sorted[first];
        table->score[table->count++] =
            (float)gsl_cdf_ugaussian_Pinv((double)(first + end) / 2 / (double)count);
    }
    for (size_t i = 0; i < KNOTS; i++) {
        const bool inner = i + 1 < table->count;
        const double run = inner ? (double)table->weight[i + 1] - table->weight[i] : 0;
        table->slope[i] =
            inner ? (float)fmin((table->score[i + 1] - table->score[i]) / run, 1e30) : 0;
        table->weight[i] = i < table->count ? table->weight[i] : INFINITY;
    }
}

static float score_of(const ScoreTable *table, float weight)
{
    const float top = table->weight[table->count - 1];
    weight = weight < table->weight[0] ? table->weight[0] : weight > top ? top : weight;
    size_t at = 0;
    for (size_t step = KNOTS / 2; step > 0; step /= 2) {
        at += (size_t)(table->weight[at + step] <= weight) * step;
    }
    return (float)(table->score[at] + table->slope[at] * ((double)weight - table->weight[at]));
}

bool normal_scores_apply(Weights *weights, bool *heavy_tail)
{
    const size_t n = weights->n;
    const size_t room = n * n < RANK_SAMPLE ? n * n : RANK_SAMPLE;
    Pool scratch = {0};
    float *sample = POOL_ARRAY(&scratch, 2 * room, float);
    if (!sample) {
        return false;
    }
    ScoreTable table;
    size_t count = sample_cells(weights, sample);
    if (count == 0) {
        sample[count++] = 0;
    }
    radix_sort(sample, sample + room, count);
    find_quantiles(&table, sample + room, count);
    const float *sorted = sample + room;
    *heavy_tail = (double)sorted[count - 1] - sorted[count / 2] >
                  HEAVY_TAIL * ((double)sorted[count * 5 / 6] - sorted[count / 2]);
    pool_free(&scratch);
#pragma omp parallel for schedule(dynamic, 16) if (n > 500)
    for (size_t u = 0; u < n; u++) {
        for (size_t v = u + 1; v < n; v++) {
            weights->dense[u * n + v] = SCORE_OFFSET + score_of(&table, weights->dense[u * n + v]);
        }
    }
    weights_mirror(weights);
    return true;
}
