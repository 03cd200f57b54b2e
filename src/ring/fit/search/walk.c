#include "ring/fit/search/walk.h"

#include <gsl/gsl_statistics_double.h>

#include "base/vector.h"
#include "graph/edge_list.h"

enum { SAMPLED_PLACES = 127, LANES = 16 };

// Lags that weigh less than this are left out.
static const double LEAST_LAG_WEIGHT = 0.05;

typedef struct RowGap {
    double count, sum, squares;
} RowGap;

static void add_difference(RowGap *gap, double difference)
{
    if (!isnan(difference)) {
        gap->count++;
        gap->sum += difference;
        gap->squares += difference * difference;
    }
}

VECTORISED static RowGap dense_gap(const float *a, const float *b, size_t n, Vertex u, Vertex v)
{
    float counts[LANES] = {0};
    float sums[LANES] = {0};
    float squares[LANES] = {0};
    uint32_t i = 0;
    for (; i + LANES <= n; i += LANES) {
#pragma omp simd
        for (uint32_t lane = 0; lane < LANES; lane++) {
            const float difference = a[(size_t)i + lane] - b[(size_t)i + lane];
            const bool counted = !isunordered(difference, 0.0F) & (i + lane != u) & (i + lane != v);
            const float kept = counted ? difference : 0;
            counts[lane] += counted ? 1.0F : 0.0F;
            sums[lane] += kept;
            squares[lane] += kept * kept;
        }
    }
    RowGap gap = {0};
    for (; i < n; i++) {
        add_difference(&gap, i == u || i == v ? NAN : a[i] - b[i]);
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        gap = (RowGap){gap.count + counts[lane], gap.sum + sums[lane], gap.squares + squares[lane]};
    }
    return gap;
}

// The squared distance between two rows. Scores may differ by a constant, which is the rows' bias.
static double row_distance(const Affinity *affinity, Vertex u, Vertex v)
{
    const Row a = weights_row(&affinity->weights, u);
    const Row b = weights_row(&affinity->weights, v);
    RowGap gap =
        affinity->weights.dense ? dense_gap(a.values, b.values, a.count, u, v) : (RowGap){0};
    for (size_t i = 0, j = 0; a.columns && (i < a.count || j < b.count);) {
        const Vertex x = i < a.count ? row_column(a, i) : NO_VERTEX;
        const Vertex y = j < b.count ? row_column(b, j) : NO_VERTEX;
        const Vertex column = x < y ? x : y;
        const double difference =
            (x == column ? a.values[i++] : 0) - (y == column ? b.values[j++] : 0);
        add_difference(&gap, column == u || column == v ? NAN : difference);
    }
    const double count = fmax(1, gap.count);
    return affinity->counts ? gap.squares
                            : fmax(0, gap.squares - gap.sum * gap.sum / count) / count;
}

double walk_ratio(const Arrangement *arrangement)
{
    const Vertex *order = arrangement->order;
    double ratios[SAMPLED_PLACES];
    size_t count = 0;
    for (size_t p = 0; p + 2 < arrangement->n; p += 1 + arrangement->n / SAMPLED_PLACES) {
        const double steps = row_distance(arrangement->affinity, order[p], order[p + 1]) +
                             row_distance(arrangement->affinity, order[p + 1], order[p + 2]);
        if (steps > 0) {
            ratios[count++] =
                2 * row_distance(arrangement->affinity, order[p], order[p + 2]) / steps;
        }
    }
    return count ? gsl_stats_median(ratios, 1, count) : 1;
}

Scoring walk_scoring(const Weights *weights, double ratio, Shape shape)
{
    // With steps of variance q and noise of variance 1, the ratio is (2 + 2q) / (2 + q).
    const double clear = 1 + (fmax(ratio, WALKING_RATIO) - 1) / ROW_SMOOTHING;
    const double q = 2 * (clear - 1) / (NOISELESS_RATIO - clear);
    const double decay = clear < NOISELESS_RATIO ? (q + 2 - sqrt(q * q + 4 * q)) / 2 : 0;
    Scoring scoring = {weights, likelihood_make(FAMILY_EMPIRICAL, 1, 0, 1), band_flat(1, shape)};
    Band *band = &scoring.band;
    while (band->lag[band->reach] * decay >= LEAST_LAG_WEIGHT && 2 * band->reach + 2 < weights->n) {
        band->lag[band->reach + 1] = (float)(band->lag[band->reach] * decay);
        band->reach++;
    }
    return scoring;
}

bool walk_compare_rows(const Arrangement *arrangement, Pool *pool, Weights *likeness, Error *error)
{
    const size_t n = arrangement->n;
    Pool scratch = {0};
    EdgeList list = {0};
    float farthest = 0;
    const size_t window = ROW_WINDOW < (n - 1) / 2 ? ROW_WINDOW : (n - 1) / 2;
    for (size_t p = 0; p < n; p++) {
        for (size_t lag = 1; lag <= window && (arrangement->shape == SHAPE_RING || p + lag < n);
             lag++) {
            const Vertex u = arrangement->order[p];
            const Vertex v = arrangement->order[place_wrap(p + lag, n)];
            const Edge edge = {u, v, (float)sqrt(row_distance(arrangement->affinity, u, v))};
            farthest = fmaxf(farthest, edge.value);
            edge_list_add(&list, &scratch, edge);
        }
    }
    for (size_t i = 0; !scratch.failed && i < list.count; i++) {
        list.edges[i].value = 2 * farthest - list.edges[i].value;
    }
    const bool ok = pool_ok(&scratch, error) &&
                    weights_from_edges(likeness, pool, n, list.edges, list.count, error);
    pool_free(&scratch);
    return ok;
}
