#include "graph/weight_summary.h"

#include <math.h>

#include "base/vector.h"

enum { LANES = 16 };

// Sums are kept by lane, so that every processor adds alike.
VECTORISED static void add_values(WeightSummary *summary, const float *values, size_t count)
{
    float least = (float)summary->least, most = (float)summary->most;
    uint32_t observed = 0, nonzero = 0, negative = 0;
#pragma omp simd reduction(min : least) reduction(max : most) reduction(+ : observed, nonzero, negative)
    for (size_t i = 0; i < count; i++) {
        const float weight = values[i];
        observed += isnan(weight) ? 0U : 1U;
        nonzero += fabsf(weight) > 0;
        negative += weight < 0;
        least = weight < least ? weight : least;
        most = weight > most ? weight : most;
    }
    summary->observed += observed;
    summary->nonzero += nonzero;
    summary->negative += negative;
    summary->least = least;
    summary->most = most;
    double sums[LANES] = {0}, squares[LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            const double weight = weight_or_zero(values[i + lane]);
            sums[lane] += weight;
            squares[lane] += weight * weight;
        }
    }
    for (size_t lane = 0; lane < LANES; lane++, i++) {
        const double weight = i < count ? weight_or_zero(values[i]) : 0;
        summary->sum += sums[lane] + weight;
        summary->squares += squares[lane] + weight * weight;
    }
}

static WeightSummary finish(WeightSummary summary, double zeros, double pairs)
{
    const bool none = summary.observed == 0;
    summary.least = none || (zeros > 0 && summary.least > 0) ? 0 : summary.least;
    summary.most = none || (zeros > 0 && summary.most < 0) ? 0 : summary.most;
    summary.observed += zeros;
    summary.missing = pairs - summary.observed;
    return summary;
}

WeightSummary weights_summarise_row(const Weights *weights, Vertex u)
{
    const Row row = weights_row(weights, u);
    WeightSummary summary = {.least = INFINITY, .most = -INFINITY};
    add_values(&summary, row.values, row.columns ? row.count : u);
    if (!row.columns) {
        add_values(&summary, row.values + u + 1, row.count - u - 1);
    }
    return finish(summary, weights_implied_zeros(weights, row), (double)(weights->n - 1));
}

WeightSummary weights_summarise(const Weights *weights)
{
    WeightSummary all = {.least = INFINITY, .most = -INFINITY};
    double zeros = 0;
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        add_values(&all, row.values, row.columns ? row.count : u);
        zeros += weights_implied_zeros(weights, row);
    }
    const double copies = weights->dense ? 2 : 1; // only one triangle of a dense matrix was read
    all.observed *= copies;
    all.nonzero *= copies;
    all.negative *= copies;
    all.sum *= copies;
    all.squares *= copies;
    return finish(all, zeros, (double)weights->n * (double)(weights->n - 1));
}
