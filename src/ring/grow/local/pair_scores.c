#include "ring/grow/local/pair_scores.h"

#include <gsl/gsl_randist.h>

#include "graph/top_k.h"

enum {
    MOST_NEAR = 48,
    CYCLE_NEAR = 40,            // for k = 1, where the beliefs in these pairs decide
    DENSE_COPY_VERTICES = 2048, // up to here, a dense copy of sparse weights pays for itself
    BULK_SAMPLES = 20000,
    CERTAIN = 100, // nats; a stronger L is scaled down to this
};

// The mean and spread of L over pairs taken at random.
typedef struct Bulk {
    double mean, spread;
} Bulk;

static void read_band(PairScores *scores, const Band *band)
{
    scores->reach = band->reach;
    scores->shape = band->shape;
    scores->lag = band->lag;
    for (size_t d = 1; d <= band->reach; d++) {
        const double drop = (double)band->lag[d] - band_lag_weight(band, d + 1);
        scores->lag_sum += band->lag[d];
        if (drop != 0) {
            scores->flat_bands[scores->flat_band_count++] = (FlatBand){d, drop};
        }
    }
}

static bool copy_densely(PairScores *scores, Pool *pool)
{
    const Weights *sparse = &scores->weights;
    const size_t n = scores->n;
    float *dense = POOL_ARRAY(pool, n * n, float);
    if (!dense) {
        return false;
    }
    for (Vertex u = 0; u < n; u++) {
        for (Vertex v = 0; sparse->hidden_below && v < n; v++) {
            dense[u * n + v] = weights_hides(sparse, u, v) ? NAN : 0;
        }
        const Row row = weights_row(sparse, u);
        for (size_t i = 0; i < row.count; i++) {
            dense[u * n + row_column(row, i)] = row.values[i];
        }
    }
    scores->weights = (Weights){.n = n, .dense = dense};
    return true;
}

// Fills u's list from its row, and returns the mean L of the 2 * reach heaviest.
static double list_heaviest(const PairScores *scores, Row row, const Vertex *rank, Vertex u)
{
    const size_t room = scores->near_start[u + 1] - scores->near_start[u];
    RankedPair best[MOST_NEAR];
    TopK top_k = {best, 0, room};
    const float sign = scores->slope < 0 ? -1 : 1;
    const float bound = top_k_bound(row.values, row.count, room + 1, sign); // one is the diagonal
    RankedPair weakest = {.score = -INFINITY};
    for (size_t i = 0; room > 0 && i < row.count; i++) {
        if (sign * row.values[i] < bound && scores->slope != 0) {
            continue;
        }
        const Vertex v = row_column(row, i);
        const RankedPair pair = {scores_of(scores, row.values[i]), NO_VERTEX - rank[v], {u, v}};
        if (ranked_pair_beats(&pair, &weakest) && v != u) {
            top_k_offer(&top_k, pair);
            weakest = top_k.count == room ? best[0] : weakest;
        }
    }
    top_k_sort(&top_k);
    const size_t count = top_k.count;
    const size_t counted = size_min(count, 2 * scores->reach);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        scores->near[scores->near_start[u] + i] = best[i].pair.v;
        sum += i < counted ? best[i].score : 0;
    }
    return counted ? sum / (double)counted : NAN;
}

// Gives the typical L of a vertex's heaviest pairs in `heavy`.
static bool list_neighbours(PairScores *scores, Pool *pool, const Weights *weights, double *heavy,
                            Progress *progress)
{
    const size_t n = scores->n;
    const size_t most = size_min(
        size_min(scores->reach == 1 ? CYCLE_NEAR : 2 * scores->reach + 8, MOST_NEAR), n - 1);
    scores->near_start = POOL_ARRAY(pool, n + 1, size_t);
    Vertex *rank = POOL_ARRAY(pool, n, Vertex);
    double *means = POOL_ARRAY(pool, n, double);
    if (pool->failed) {
        return false;
    }
    for (Vertex v = 0; v < n; v++) {
        rank[scores->shuffled[v]] = v;
        scores->near_start[v + 1] =
            scores->near_start[v] + size_min(most, weights_row(weights, v).count);
    }
    scores->near = POOL_ARRAY(pool, scores->near_start[n] + 1, Vertex);
    if (!scores->near) {
        return false;
    }
#pragma omp parallel for schedule(static) if (weights_entries(weights) > 4000000)
    for (size_t u = 0; u < n; u++) {
        Row row = weights_row(weights, (Vertex)u);
        row.count = progress_cancelled(progress) ? size_min(row.count, most + 1) : row.count;
        means[u] = list_heaviest(scores, row, rank, (Vertex)u);
    }
    double sum = 0;
    size_t counted = 0;
    for (size_t u = 0; u < n; u++) {
        sum += isnan(means[u]) ? 0 : means[u];
        counted += isnan(means[u]) ? 0 : 1;
    }
    *heavy = counted ? sum / (double)counted : scores_of(scores, 0);
    pool_release(pool, rank);
    pool_release(pool, means);
    return true;
}

static Bulk sample_bulk(const PairScores *scores, Rng *rng)
{
    const size_t samples = size_min(BULK_SAMPLES, 4 * scores->n * scores->n);
    double mean = 0;
    double squares = 0;
    for (size_t i = 1; i <= samples; i++) {
        const size_t u = rng_below(rng, scores->n);
        const size_t v = (u + 1 + rng_below(rng, scores->n - 1)) % scores->n;
        const double value = scores_at(scores, (Vertex)u, (Vertex)v);
        const double step = value - mean;
        mean += step / (double)i;
        squares += step * (value - mean);
    }
    return (Bulk){mean, sqrt(squares / (double)samples)};
}

// Reads the heaviest pairs and the bulk as two Gaussians, but trusts them only so far that a
// vertex in its place earns a few times ln n.
static void calibrate(PairScores *scores, Bulk bulk, double heavy)
{
    const double gap = heavy - bulk.mean;
    double half = 1;
    scores->stretch = 1;
    if (gap > 0) {
        const double log_n = log((double)scores->n) / scores->lag_sum;
        const double gaussian = gap * gap / (2 * bulk.spread * bulk.spread);
        half = fmax(1.2 * log_n, fmin(gaussian, 3 * log_n));
        scores->stretch = 2 * half / gap;
    }
    scores->unobserved = -scores->stretch * bulk.mean - half;
    scores->slope *= scores->stretch;
    scores->offset = scores->stretch * scores->offset + scores->unobserved;
    scores->range = 8 * half;
}

bool scores_make(PairScores *scores, Pool *pool, const Scoring *scoring, uint64_t seed,
                 Progress *progress)
{
    const Weights *weights = scoring->weights;
    const Likelihood *likelihood = &scoring->likelihood;
    *scores = (PairScores){.n = weights->n,
                           .weights = *weights,
                           .slope = likelihood->slope,
                           .offset = likelihood->offset,
                           .stretch = 1,
                           .shuffled = POOL_ARRAY(pool, weights->n, Vertex)};
    read_band(scores, &scoring->band);
    if (!scores->shuffled ||
        (!weights->dense && scores->n <= DENSE_COPY_VERTICES && !copy_densely(scores, pool)) ||
        !buckets_make(&scores->buckets, pool, &scores->weights)) {
        return false;
    }
    for (Vertex v = 0; v < scores->n; v++) {
        scores->shuffled[v] = v;
    }
    Rng rng = rng_make(seed, STREAM_TIES, 0);
    const gsl_rng generator = rng_as_gsl(&rng);
    gsl_ran_shuffle(&generator, scores->shuffled, scores->n, sizeof *scores->shuffled);

    scores->is_level = scores->reach == 0 || scores->n <= 2;
    if (scores->is_level) {
        return true;
    }

    // With a falling L the best pairs are those that sparse rows leave out.
    double heavy = 0;
    if (!list_neighbours(scores, pool, scores->slope < 0 ? &scores->weights : weights, &heavy,
                         progress)) {
        return false;
    }
    const Bulk bulk = sample_bulk(scores, &rng);
    scores->is_level = bulk.spread == 0 && fabs(heavy - bulk.mean) <= 1e-12 * fabs(heavy);
    scores->is_law = likelihood->family != FAMILY_EMPIRICAL && bulk.mean < 0 && heavy > 0;
    if (scores->is_law) {
        scores->stretch = fmin(1, CERTAIN / heavy);
        scores->slope *= scores->stretch;
        scores->offset *= scores->stretch;
        scores->range = fmax(3 * heavy * scores->stretch, fmin(-2 * bulk.mean, 30));
    } else {
        calibrate(scores, bulk, heavy);
    }
    scores->contrast = (heavy - bulk.mean) * scores->stretch;
    scores->is_plain = scores->is_law && heavy * scores->lag_sum > 3 * log((double)scores->n);
    scores->tolerance = 1e-7 * scores->range * scores->lag_sum;
    return true;
}

double scores_gain(const PairScores *scores, const Vertex *tail, Vertex v)
{
    double gain = 0;
    for (size_t i = 0; i < scores->reach; i++) {
        gain += scores->lag[i + 1] * scores_at(scores, tail[i], v);
    }
    return gain;
}

double scores_join(const PairScores *scores, const Vertex *left, const Vertex *right)
{
    double gain = 0;
    for (size_t i = 0; i < scores->reach; i++) {
        for (size_t j = 0; i + j < scores->reach; j++) {
            gain += scores->lag[i + j + 1] * scores_at(scores, left[i], right[j]);
        }
    }
    return gain;
}
