#include "ring/fit/pilot.h"

#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_statistics_double.h>

#include "ring/grow/grow.h"

static const double pilot_effort = 0.25;

enum { MOST_REPLICAS = 8, DEALS = 40, FEW_VERTICES = 150 };

static bool solve(const Pilot *pilot, const Scoring *scoring, const Answer *start, Answer *order)
{
    const Tuning tuning = {
        .seed = pilot->seed, .effort = start ? 1 : pilot_effort, .start = start, .level = NAN};
    return grow_order(scoring, &tuning, order, pilot->progress, pilot->error) &&
           progress_ok(pilot->progress, pilot->error);
}

void pilot_measure(Pilot *pilot)
{
    const size_t lags = pilot->order.n <= 5000 && pilot->scoring.weights->dense ? 64 : 16;
    profile_measure(&pilot->profile, pilot->scoring.weights, &pilot->order,
                    lags + 4 * pilot->scoring.band.reach);
}

bool pilot_fly(Pilot *pilot)
{
    if (!solve(pilot, &pilot->scoring, NULL, &pilot->order)) {
        return false;
    }
    pilot_measure(pilot);
    return true;
}

bool pilot_refine(Pilot *pilot)
{
    Pool scratch = {0};
    Answer start;
    const bool ok =
        (answer_clone(&start, &scratch, &pilot->order) || error_out_of_memory(pilot->error)) &&
        solve(pilot, &pilot->scoring, &start, &pilot->order);
    pool_free(&scratch);
    return ok;
}

double pilot_evidence(const Pilot *pilot)
{
    const size_t reach = pilot->scoring.band.reach;
    const double rings = gsl_sf_lnfact((unsigned)pilot->order.n - 1) - M_LN2;
    const Values *values = &pilot->values;
    const double count = profile_count(&pilot->profile, 1, reach);
    const double mean = profile_mean(&pilot->profile, 1, reach);
    // In a small matrix, what the band leaves behind tells as much as what it holds.
    const double rest = fmax(1, values->count - count);
    const double rest_mean = (values->count * values->mean - count * mean) / rest;
    return count * values_rate(values, mean) + rest * values_rate(values, rest_mean) - rings;
}

double pilot_z(const Pilot *pilot, size_t first, size_t last)
{
    const double excess = profile_mean(&pilot->profile, first, last) - pilot->values.mean;
    return (pilot->scoring.likelihood.slope < 0 ? -excess : excess) *
           sqrt(profile_count(&pilot->profile, first, last) / pilot->values.variance);
}

static bool deal_dense(const Weights *weights, Rng *rng, Pool *pool, Weights *dealt, Error *error)
{
    const size_t n = weights->n;
    if (!weights_make_dense(dealt, pool, n, error)) {
        return false;
    }
    // Fisher and Yates's shuffle, inside out, over the pairs u < v taken column by column.
    for (size_t v = 1, count = 0; v < n; v++) {
        for (size_t u = 0; u < v; u++) {
            const size_t pick = rng_below(rng, ++count);
            const size_t column = (size_t)((1 + sqrt(1 + 8 * (double)pick)) / 2);
            float *picked = &dealt->dense[(pick - column * (column - 1) / 2) * n + column];
            dealt->dense[u * n + v] = *picked;
            *picked = weights->dense[v * n + u];
        }
    }
    weights_mirror(dealt);
    return true;
}

// Each stored weight moves to a pair of its own. A seeded hash keeps track of the pairs taken.
static bool deal_sparse(const Weights *weights, Rng *rng, Pool *pool, Weights *dealt, Error *error)
{
    const size_t slots = 4 * weights_entries(weights) + 1;
    Edge *edges = POOL_ARRAY(pool, weights_entries(weights) / 2, Edge);
    uint64_t *taken = POOL_ARRAY(pool, slots, uint64_t);
    if (!pool_ok(pool, error)) {
        return false;
    }
    size_t count = 0;
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = 0; i < row.count && row.columns[i] < u;) {
            const Edge edge = {(Vertex)rng_below(rng, weights->n),
                               (Vertex)rng_below(rng, weights->n), row.values[i]};
            const uint64_t hash = pair_hash(1, edge.u, edge.v);
            size_t slot = hash % slots;
            while (taken[slot] != 0 && taken[slot] != hash) {
                slot = (slot + 1) % slots;
            }
            if (edge.u != edge.v && taken[slot] == 0) {
                taken[slot] = hash;
                edges[count++] = edge;
                i++;
            }
        }
    }
    return weights_from_edges(dealt, pool, weights->n, edges, count, error);
}

static bool deal(const Pilot *pilot, size_t index, Pool *pool, Weights *dealt)
{
    Rng rng = rng_make(pilot->seed, STREAM_FIT, index);
    const Weights *weights = pilot->scoring.weights;
    return (weights->dense ? deal_dense : deal_sparse)(weights, &rng, pool, dealt, pilot->error);
}

static bool score_replica(const Pilot *pilot, size_t index, double *score)
{
    Pool scratch = {0};
    Weights dealt;
    Answer order;
    Scoring scoring = pilot->scoring;
    scoring.weights = &dealt;
    const bool ok = deal(pilot, index, &scratch, &dealt) &&
                    (answer_make(&order, &scratch, ANSWER_ORDER, dealt.n) ||
                     error_out_of_memory(pilot->error)) &&
                    solve(pilot, &scoring, NULL, &order);
    *score = ok ? score_answer(&scoring, &order) : 0;
    pool_free(&scratch);
    return ok;
}

// The sum over triangles of the product of their centred weights. Any band or cluster raises it.
static double triangles(const Weights *weights, const Values *values, float *centred)
{
    const size_t n = weights->n;
    const double limit = 3 * sqrt(values->variance);
    for (size_t i = 0; i < n * n; i++) {
        const float w = weights_at(weights, (Vertex)(i / n), (Vertex)(i % n));
        centred[i] = isnan(w) ? 0 : (float)(fmax(-limit, fmin(limit, w - values->mean)) / limit);
    }
    double sum = 0;
    for (size_t u = 0; u < n; u++) {
        for (size_t v = 0; v < u; v++) {
            for (size_t w = 0; w < v; w++) {
                sum += centred[u * n + v] * centred[u * n + w] * centred[v * n + w];
            }
        }
    }
    return sum;
}

static bool has_many_triangles(const Pilot *pilot, bool *many)
{
    const Weights *weights = pilot->scoring.weights;
    Pool scratch = {0};
    float *centred = POOL_ARRAY(&scratch, weights->n * weights->n, float);
    bool ok = pool_ok(&scratch, pilot->error);
    double sums[DEALS];
    for (size_t i = 0; ok && i < DEALS; i++) {
        Weights dealt;
        ok = deal(pilot, MOST_REPLICAS + i, &scratch, &dealt);
        sums[i] = ok ? triangles(&dealt, &pilot->values, centred) : 0;
    }
    *many = ok && triangles(weights, &pilot->values, centred) >
                      gsl_stats_mean(sums, 1, DEALS) + 6 * gsl_stats_sd(sums, 1, DEALS);
    pool_free(&scratch);
    return ok;
}

bool pilot_beats_noise(const Pilot *pilot, bool *beats)
{
    const size_t n = pilot->order.n;
    const Band *band = &pilot->scoring.band;
    // The search never looked past its reach, so weight found there is no work of its own.
    *beats = pilot_evidence(pilot) > 6 || pilot_z(pilot, band->reach + 1, 2 * band->reach + 2) > 6;
    if (!*beats && n <= FEW_VERTICES && !has_many_triangles(pilot, beats)) {
        return false;
    }
    if (*beats || weights_entries(pilot->scoring.weights) > 30000000) {
        return true;
    }
    const size_t replicas = n <= FEW_VERTICES ? MOST_REPLICAS : n <= 1500 ? 3 : 1;
    double scores[MOST_REPLICAS];
    for (size_t i = 0; i < replicas; i++) {
        if (!score_replica(pilot, i, &scores[i])) {
            return false;
        }
    }
    // A few replicas say little of the spread, so it is never taken below a third of that of
    // a random order's score.
    double squares = 0;
    for (size_t lag = 1; lag <= band->reach; lag++) {
        squares += (double)n * band->lag[lag] * band->lag[lag];
    }
    const double least =
        0.35 * fabs(pilot->scoring.likelihood.slope) * sqrt(pilot->values.variance * squares);
    const double spread = fmax(least, replicas > 1 ? gsl_stats_sd(scores, 1, replicas) : 2 * least);
    *beats = score_answer(&pilot->scoring, &pilot->order) >
             gsl_stats_mean(scores, 1, replicas) + 5 * spread;
    return true;
}
