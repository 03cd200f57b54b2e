#include "ring/fit/model/affinity.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "graph/edge_list.h"
#include "graph/weight_summary.h"
#include "ring/fit/model/constants.h"
#include "ring/fit/model/holes.h"
#include "ring/fit/model/normal_scores.h"

enum { ROW_SAMPLE = 63 };

static void keep_top_two(float top[2], float value)
{
    if (value > top[1]) {
        top[1] = fminf(top[0], value);
        top[0] = fmaxf(top[0], value);
    }
}

void affinity_measure(Affinity *affinity)
{
    const size_t n = affinity->weights.n;
    double sum = 0;
    double observed = 0;
    for (Vertex u = 0; u < n; u++) {
        const WeightSummary row = weights_summarise_row(&affinity->weights, u);
        affinity->has_missing |= row.missing > 0;
        affinity->total[u] = row.sum;
        affinity->coverage[u] = (float)(row.sum / fmax(1, row.observed));
        sum += row.sum;
        observed += row.observed;
    }
    affinity->mean = sum > 0 ? sum / observed : 1;
    for (size_t u = 0; u < n; u++) {
        const float coverage = (float)(affinity->coverage[u] / affinity->mean);
        affinity->coverage[u] = coverage > 0 ? coverage : 1;
    }
}

bool affinity_adopt(Affinity *affinity, Pool *pool, const Weights *weights, bool counts)
{
    *affinity = (Affinity){.weights = *weights,
                           .counts = counts,
                           .total = POOL_ARRAY(pool, weights->n, double),
                           .coverage = POOL_ARRAY(pool, weights->n, float)};
    if (!pool->failed) {
        affinity_measure(affinity);
    }
    return !pool->failed;
}

double affinity_dispersion(const Affinity *affinity)
{
    return affinity->counts ? 1 : 1 / SCORE_OFFSET;
}

static bool are_whole(const Weights *weights)
{
    const float *values = weights->dense ? weights->dense : weights->values;
    for (size_t i = 0, count = weights_entries(weights); i < count; i++) {
        if (values[i] > floorf(values[i])) {
            return false;
        }
    }
    return true;
}

static Vertex sampled_column(size_t n, Vertex u, size_t i)
{
    return (Vertex)((u + 1 + rng_mix((uint64_t)u * ROW_SAMPLE + i) % (n - 1)) % n);
}

// Whether cells depart from what their rows' totals predict about as Poisson counts do. If they
// depart much more, counting is a small part of the noise; if much less, they are measurements.
static bool vary_as_counts(const Affinity *raw)
{
    const size_t n = raw->weights.n;
    double cells = 0;
    double outside = 0;
    double squares = 0;
    for (Vertex u = 0; u < n; u++) {
        for (size_t i = 0; i < ROW_SAMPLE; i++) {
            const Vertex v = sampled_column(n, u, i);
            const double mean = raw->mean * raw->coverage[u] * raw->coverage[v];
            const double square = pow(weights_at(&raw->weights, u, v) - mean, 2) / mean;
            cells += isnan(square) ? 0 : 1;
            squares += isnan(square) ? 0 : square;
            outside += square > 4;
        }
    }
    return 2 * outside < cells && 3 * squares > 2 * cells;
}

// Whether the rows' totals account for most of the differences between cells, as in a table of
// large and small classes. The ranks of such weights would tell of little else.
static bool margins_dominate(const Affinity *raw)
{
    double about_mean = 0;
    double about_margins = 0;
    for (Vertex u = 0; u < raw->weights.n; u++) {
        for (size_t i = 0; i < ROW_SAMPLE; i++) {
            const Vertex v = sampled_column(raw->weights.n, u, i);
            const double root = sqrt(weights_at(&raw->weights, u, v) / raw->mean);
            about_mean += isnan(root) ? 0 : pow(root - 1, 2);
            about_margins +=
                isnan(root) ? 0 : pow(root - sqrtf(raw->coverage[u] * raw->coverage[v]), 2);
        }
    }
    return 2 * about_margins < about_mean;
}

static size_t scale_rows(Weights *weights, const double *factor)
{
    size_t scaled = 0;
    for (size_t u = 0; u < weights->n; u++) {
        scaled += factor[u] != 1;
    }
    for (Vertex u = 0; scaled > 0 && u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        float *values = weights_row_values(weights, u);
        for (size_t i = 0; i < row.count; i++) {
            values[i] = (float)(values[i] * (factor[u] * factor[row_column(row, i)]));
        }
    }
    return scaled;
}

// Of a row's absolute weights: the mean, the median and the second largest.
enum { SIZE_MEASURES = 3 };

static void measure_sizes(const float *row, size_t n, size_t own, double sizes[SIZE_MEASURES])
{
    double sample[2 * ROW_SAMPLE];
    size_t count = 0;
    for (size_t lag = 1; lag < n; lag += 1 + n / (2 * ROW_SAMPLE)) {
        sample[count] = fabsf(row[(own + lag) % n]);
        count += isnan(sample[count]) ? 0 : 1;
    }
    float top[2] = {0};
    double sum = 0;
    size_t observed = 0;
    for (size_t v = 0; v < n; v++) {
        const float size = fabsf(row[v]);
        sum += isnan(size) ? 0 : size;
        observed += isnan(size) ? 0 : 1;
        keep_top_two(top, size);
    }
    sizes[0] = sum / (double)observed;
    sizes[1] = gsl_stats_median(sample, 1, count);
    sizes[2] = top[1];
}

// A row has a greater scale only if every measure says so. One wild cell sways the mean, and the
// row's place in a cluster or on a line the median.
static size_t equalise_scales(Weights *weights, double *scratch)
{
    const size_t n = weights->n;
    double *sizes = scratch + n;
    for (size_t u = 0; u < n; u++) {
        measure_sizes(weights->dense + u * n, n, u, sizes + u * SIZE_MEASURES);
    }
    double usual[SIZE_MEASURES];
    for (size_t i = 0; i < SIZE_MEASURES; i++) {
        for (size_t u = 0; u < n; u++) {
            scratch[u] = sizes[u * SIZE_MEASURES + i];
        }
        usual[i] = gsl_stats_median(scratch, 1, n);
    }
    for (size_t u = 0; u < n; u++) {
        const double *own = sizes + u * SIZE_MEASURES;
        const double least = fmin(fmin(own[0] / usual[0], own[1] / usual[1]), own[2] / usual[2]);
        const double scale = fmin(own[1] / usual[1], own[2] / usual[2]);
        scratch[u] = least > ROW_SCALE_LIMIT && isnormal(scale) ? 1 / scale : 1;
    }
    return scale_rows(weights, scratch);
}

static size_t clip_wild_counts(Weights *weights, double *second)
{
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        float top[2] = {1, 1};
        for (size_t i = 0; i < row.count; i++) {
            keep_top_two(top, row.values[i]);
        }
        second[u] = top[1];
    }
    size_t clipped = 0;
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        float *values = weights_row_values(weights, u);
        for (size_t i = 0; i < row.count; i++) {
            if (values[i] > WILD_FACTOR * second[u]) {
                const float ceiling =
                    WILD_FACTOR * (float)fmax(second[u], second[row_column(row, i)]);
                clipped += values[i] > ceiling;
                values[i] = fminf(values[i], ceiling);
            }
        }
    }
    return clipped / 2;
}

// Weights that are mostly zero, but not counts, have no unit. The logarithm tames their tail.
static void make_countlike(Weights *weights, double *scratch)
{
    float *values = weights->dense ? weights->dense : weights->values;
    const size_t entries = weights_entries(weights);
    size_t count = 0;
    for (size_t i = 0, seen = 0; i < entries; i++) {
        if (values[i] > 0) { // reservoir sampling
            const size_t slot = count < weights->n ? count++ : rng_mix(i) % (seen + 1);
            scratch[slot < weights->n ? slot : weights->n] = values[i];
            seen++;
        }
    }
    const double unit = gsl_stats_median(scratch, 1, count);
    for (size_t i = 0; i < entries; i++) {
        values[i] = values[i] > 0   ? (float)log2(1 + values[i] / unit)
                    : values[i] < 0 ? 0
                                    : values[i];
    }
}

static void cap_heavy_rows(Affinity *affinity, double *scratch)
{
    const size_t n = affinity->weights.n;
    affinity_measure(affinity);
    for (size_t u = 0; u < n; u++) {
        scratch[u] = affinity->coverage[u];
    }
    const double most = ROW_SCALE_LIMIT * gsl_stats_select(scratch, 1, n, 3 * (n - 1) / 4);
    for (size_t u = 0; u < n; u++) {
        scratch[u] = fmin(1, most / affinity->coverage[u]);
    }
    scale_rows(&affinity->weights, scratch);
}

static bool copy_as(Weights *copy, Pool *pool, const Weights *weights, bool dense, Error *error)
{
    if (dense == (weights->dense != NULL)) {
        return weights_clone(copy, pool, weights, error);
    }
    if (dense && !weights_make_dense(copy, pool, weights->n, error)) {
        return false;
    }
    Pool scratch = {0};
    EdgeList list = {0};
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = 0; i < row.count; i++) {
            const Edge edge = {u, row_column(row, i), row.values[i]};
            if (dense) {
                copy->dense[u * weights->n + edge.v] = edge.value;
            } else if (edge.v < u && edge.value != 0) {
                edge_list_add(&list, &scratch, edge);
            }
        }
    }
    const bool ok =
        dense || (pool_ok(&scratch, error) &&
                  weights_from_edges(copy, pool, weights->n, list.edges, list.count, error));
    pool_free(&scratch);
    return ok;
}

static bool score_by_rank(Affinity *affinity, Pool *pool, const Weights *observed, bool positive,
                          double *scratch, Error *error)
{
    Weights *weights = &affinity->weights;
    const bool changed = equalise_scales(weights, scratch) + affinity->holes > 0;
    affinity->plain = *observed;
    if (changed && !weights_clone(&affinity->plain, pool, weights, error)) {
        return false;
    }
    if (changed) {
        affinity_measure(affinity);
    }
    if (positive && margins_dominate(affinity)) {
        for (size_t v = 0; v < weights->n; v++) {
            scratch[v] = 1 / affinity->coverage[v];
        }
        scale_rows(weights, scratch);
    }
    bool heavy_tail = false;
    if (!normal_scores_apply(weights, &heavy_tail)) {
        return error_out_of_memory(error);
    }
    affinity->plain = heavy_tail ? *weights : affinity->plain;
    return true;
}

static bool is_sparse(size_t n, double filled)
{
    return n > ALWAYS_DENSE && filled < SPARSE_DENSITY * (double)n * (double)(n - 1);
}

bool affinity_of_counts(Affinity *affinity, Pool *pool, const Weights *counts, Error *error)
{
    Weights weights = *counts;
    return (is_sparse(counts->n, (double)weights_entries(counts)) ||
            copy_as(&weights, pool, counts, true, error)) &&
           (affinity_adopt(affinity, pool, &weights, true) || error_out_of_memory(error));
}

bool affinity_make(Affinity *affinity, Pool *pool, const Weights *observed, Error *error)
{
    const size_t n = observed->n;
    if (!affinity_adopt(affinity, pool, observed, true)) {
        return error_out_of_memory(error);
    }
    const WeightSummary all = weights_summarise(observed);
    const bool whole = all.negative == 0 && are_whole(observed);
    const bool sparse = is_sparse(n, all.nonzero + all.missing);
    const bool mostly_zero = 2 * all.nonzero < all.observed && 2 * all.negative < all.nonzero;
    affinity->counts = mostly_zero || (whole && vary_as_counts(affinity));
    Weights *weights = &affinity->weights;
    double *scratch = POOL_ARRAY(pool, (SIZE_MEASURES + 1) * n, double);
    if (!pool_ok(pool, error) ||
        !copy_as(weights, pool, observed, !(affinity->counts && sparse), error)) {
        return false;
    }
    if (all.negative == 0 && all.most > (whole ? 1 : 0) &&
        all.nonzero < all.observed + all.missing &&
        !holes_fill(weights, affinity->coverage, pool, &affinity->holes, error)) {
        return false;
    }
    if (affinity->counts) {
        if (!whole) {
            make_countlike(weights, scratch);
        }
        affinity->clipped = clip_wild_counts(weights, scratch);
        cap_heavy_rows(affinity, scratch);
    } else if (!score_by_rank(affinity, pool, observed, all.negative == 0, scratch, error)) {
        return false;
    }
    pool_release(pool, scratch);
    affinity_measure(affinity);
    return true;
}
