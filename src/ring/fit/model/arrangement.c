#include "ring/fit/model/arrangement.h"

#include <math.h>
#include <string.h>

#include "base/vector.h"

enum { MARGIN = 2 * BLOCK + 2, SUM_LANES = 8 };

static size_t table_length(const Arrangement *arrangement)
{
    return 2 * (arrangement->most_reach + MARGIN) + 1;
}

// The six tables of the kernels lie end to end.
static float *tables_of(const Arrangement *arrangement)
{
    return arrangement->score.gain - table_length(arrangement) / 2;
}

bool arrangement_make(Arrangement *arrangement, Pool *pool, const Affinity *affinity)
{
    const size_t n = affinity->weights.n;
    const double affordable = fmax(LEAST_SPARSE_REACH, SPARSE_PAIRS / (double)n);
    const size_t most_reach =
        affinity->weights.dense || affordable >= (double)n ? n - 1 : (size_t)affordable;
    *arrangement = (Arrangement){.affinity = affinity,
                                 .n = n,
                                 .shape = SHAPE_LINE,
                                 .order = POOL_ARRAY(pool, n, Vertex),
                                 .position = POOL_ARRAY(pool, n, Vertex),
                                 .bias = POOL_ARRAY(pool, n, float),
                                 .bias_at = POOL_ARRAY(pool, n, float),
                                 .most_reach = most_reach,
                                 .trusted_reach = most_reach,
                                 .mean = POOL_ARRAY(pool, most_reach + 1, float)};
    const size_t length = table_length(arrangement);
    float *table = POOL_ARRAY(pool, 6 * length, float);
    if (pool->failed) {
        return false;
    }
    table += length / 2;
    arrangement->score = (Kernel){table, table + length};
    arrangement->step = (Kernel){table + 2 * length, table + 3 * length};
    arrangement->stretch = (Kernel){table + 4 * length, table + 5 * length};
    for (Vertex v = 0; v < n; v++) {
        // A row's mean score tells more of its place on a line than of its bias.
        arrangement->bias[v] = affinity->counts ? affinity->coverage[v] : 1;
        arrangement_put(arrangement, v, v);
    }
    return true;
}

void arrangement_copy(Arrangement *copy, const Arrangement *arrangement)
{
    copy->shape = arrangement->shape;
    copy->reach = arrangement->reach;
    copy->far_mean = arrangement->far_mean;
    copy->profile = arrangement->profile;
    copy->poisson_fit = arrangement->poisson_fit;
    copy->information = arrangement->information;
    memcpy(copy->bias, arrangement->bias, copy->n * sizeof *copy->bias);
    memcpy(copy->mean, arrangement->mean, (copy->most_reach + 1) * sizeof *copy->mean);
    memcpy(tables_of(copy), tables_of(arrangement), 6 * table_length(copy) * sizeof(float));
    arrangement_set_order(copy, arrangement->order, 0);
}

void arrangement_set_order(Arrangement *arrangement, const Vertex *order, size_t first)
{
    for (size_t place = 0; place < arrangement->n; place++) {
        arrangement_put(arrangement, place, order[place_wrap(first + place, arrangement->n)]);
    }
}

static void fill_tables(float *score, float *step, float *stretch, const double *by_lag,
                        size_t reach)
{
    for (size_t lag = 1; lag <= reach; lag++) {
        const ptrdiff_t d = (ptrdiff_t)lag;
        const float change = (float)((lag < reach ? by_lag[lag + 1] : 0) - by_lag[lag]);
        score[d] = score[-d] = (float)by_lag[lag];
        stretch[d] = stretch[-d] = step[-d] = change;
        step[d + 1] = -change;
    }
}

void arrangement_set_score(Arrangement *arrangement, const double *gain, const double *cost,
                           size_t reach)
{
    memset(tables_of(arrangement), 0, 6 * table_length(arrangement) * sizeof(float));
    arrangement->reach = reach;
    fill_tables(arrangement->score.gain, arrangement->step.gain, arrangement->stretch.gain, gain,
                reach);
    fill_tables(arrangement->score.cost, arrangement->step.cost, arrangement->stretch.cost, cost,
                reach);
}

RangeParts arrangement_parts(const Arrangement *arrangement, PlaceRange range)
{
    const ptrdiff_t n = (ptrdiff_t)arrangement->n;
    const ptrdiff_t end = range.first + (ptrdiff_t)range.count;
    const ptrdiff_t beyond = arrangement->shape == SHAPE_RING ? n : 0;
    RangeParts parts = {0};
    for (ptrdiff_t turn = -beyond; turn <= beyond && parts.count < 2; turn += n) {
        const ptrdiff_t from = range.first > turn ? range.first : turn;
        const ptrdiff_t to = end < turn + n ? end : turn + n;
        if (from < to) {
            parts.at[parts.count].first = (size_t)(from - turn);
            parts.at[parts.count].count = (size_t)(to - from);
            parts.at[parts.count++].skipped = (size_t)(from - range.first);
        }
    }
    return parts;
}

static inline RangeParts parts_of(const Arrangement *arrangement, PlaceRange range)
{
    const bool inside = range.first >= 0 && (size_t)range.first + range.count <= arrangement->n;
    return inside ? (RangeParts){1, {{(size_t)range.first, range.count, 0}}}
                  : arrangement_parts(arrangement, range);
}

static inline double pair_score(float weight, float biases, float gain, float cost)
{
    const double score = (double)weight * gain - (double)biases * cost;
    return isnan(weight) ? 0 : score;
}

VECTORISED static double sum_dense(const float *row, float bias, const Vertex *others,
                                   const float *biases, Kernel kernel, size_t count)
{
    double lanes[SUM_LANES] = {0};
    size_t i = 0;
    for (; i + SUM_LANES <= count; i += SUM_LANES) {
        float weights[SUM_LANES]; // plain loads are quicker than the gather that gcc makes up
#pragma GCC unroll 8
        for (size_t lane = 0; lane < SUM_LANES; lane++) {
            weights[lane] = row[others[i + lane]];
        }
#pragma omp simd
        for (size_t lane = 0; lane < SUM_LANES; lane++) {
            const size_t j = i + lane;
            lanes[lane] +=
                pair_score(weights[lane], bias * biases[j], kernel.gain[j], kernel.cost[j]);
        }
    }
    double sum = 0;
    for (; i < count; i++) {
        sum += pair_score(row[others[i]], bias * biases[i], kernel.gain[i], kernel.cost[i]);
    }
    return sum + ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) +
           ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
}

VECTORISED static double dot(const float *left, const float *right, size_t count)
{
    double lanes[SUM_LANES] = {0};
    size_t i = 0;
    for (; i + SUM_LANES <= count; i += SUM_LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < SUM_LANES; lane++) {
            lanes[lane] += (double)left[i + lane] * right[i + lane];
        }
    }
    double sum = 0;
    for (; i < count; i++) {
        sum += (double)left[i] * right[i];
    }
    return sum + ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) +
           ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
}

static double sum_sparse(const Arrangement *arrangement, Vertex v, size_t first, Kernel kernel,
                         size_t count)
{
    const Row row = weights_row(&arrangement->affinity->weights, v);
    const float *biases = arrangement->bias_at + first;
    double sum = -arrangement->bias[v] * dot(biases, kernel.cost, count);
    for (size_t i = 0; i < row.count; i++) {
        const size_t at = arrangement->position[row.columns[i]] - first;
        if (at < count) {
            sum += isnan(row.values[i]) ? arrangement->bias[v] * biases[at] * kernel.cost[at]
                                        : row.values[i] * kernel.gain[at];
        }
    }
    return sum;
}

double arrangement_sum(const Arrangement *arrangement, Vertex v, PlaceRange range, Kernel kernel)
{
    const float *dense = arrangement->affinity->weights.dense;
    const RangeParts parts = parts_of(arrangement, range);
    double sum = 0;
    for (size_t i = 0; i < parts.count; i++) {
        const size_t first = parts.at[i].first;
        const Kernel part = kernel_from(kernel, (ptrdiff_t)parts.at[i].skipped);
        sum += dense ? sum_dense(dense + v * arrangement->n, arrangement->bias[v],
                                 arrangement->order + first, arrangement->bias_at + first, part,
                                 parts.at[i].count)
                     : sum_sparse(arrangement, v, first, part, parts.at[i].count);
        const size_t own = arrangement->position[v] - first; // the diagonal is no pair
        sum += own < parts.at[i].count
                   ? (double)(arrangement->bias[v] * arrangement->bias[v]) * part.cost[own]
                   : 0;
    }
    return sum;
}

void arrangement_read(const Arrangement *arrangement, Vertex v, PlaceRange range, float *weights)
{
    const Row row = weights_row(&arrangement->affinity->weights, v);
    const RangeParts parts = parts_of(arrangement, range);
    if (parts.count == 0 || parts.at[0].count < range.count) {
        for (size_t i = 0; i < range.count; i++) {
            weights[i] = NAN;
        }
    }
    for (size_t part = 0; part < parts.count; part++) {
        const size_t first = parts.at[part].first;
        const size_t count = parts.at[part].count;
        float *into = weights + parts.at[part].skipped;
        if (!row.columns) {
            for (size_t i = 0; i < count; i++) {
                into[i] = row.values[arrangement->order[first + i]];
            }
            continue;
        }
        memset(into, 0, count * sizeof *into);
        for (size_t i = 0; i < row.count; i++) {
            const size_t at = arrangement->position[row.columns[i]] - first;
            if (at < count) {
                into[at] = row.values[i];
            }
        }
    }
}

void arrangement_spans(const Arrangement *arrangement, Kernel kernel, size_t reach, size_t skip,
                       double *spans)
{
    const size_t n = arrangement->n;
    const Vertex *order = arrangement->order;
    const bool ring = arrangement->shape == SHAPE_RING;
    double sum = 0;
    for (size_t back = 1; ring && back <= reach; back++) {
        sum += arrangement_sum(arrangement, order[n - back],
                               (PlaceRange){(ptrdiff_t)skip, reach - back + 1},
                               kernel_from(kernel, (ptrdiff_t)back));
    }
    for (size_t p = 0; p < n; p++) {
        spans[p] = sum;
        sum +=
            arrangement_sum(arrangement, order[p], (PlaceRange){(ptrdiff_t)(p + 1 + skip), reach},
                            kernel_from(kernel, 1));
        sum -= arrangement_sum(arrangement, order[place_wrap(p + skip, n)],
                               (PlaceRange){(ptrdiff_t)p - (ptrdiff_t)reach, reach},
                               kernel_from(kernel, -(ptrdiff_t)reach));
    }
}

NearestStep arrangement_step(const Arrangement *arrangement)
{
    size_t best = 1;
    double most = 0;
    double sum = 0;
    double squares = 0;
    for (size_t k = 1; k <= arrangement->reach; k++) {
        const double gain = arrangement->score.gain[k];
        sum += gain;
        squares += gain * gain;
        best = sum * sum / (double)k > most ? k : best;
        most = fmax(most, sum * sum / (double)k);
    }
    return (NearestStep){best, most > 0 ? (double)best * (squares - most) / most : 0};
}
