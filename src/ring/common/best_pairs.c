#include "ring/common/best_pairs.h"

#include "base/limits.h"
#include "graph/top_k.h"

static void offer_row(TopK *best, uint64_t key, const Scoring *scoring, Vertex u)
{
    const Weights *weights = scoring->weights;
    const bool light =
        scoring->likelihood.slope < 0; // then the pairs that rows leave out count too
    const Row row = light ? (Row){weights->n, NULL, NULL} : weights_row(weights, u);
    float floor = (float)top_k_floor(best);
    for (size_t i = row.columns ? 0 : u + 1; i < row.count; i++) {
        const float merit = light ? -weights_at(weights, u, (Vertex)i) : row.values[i];
        if (merit >= floor && row_column(row, i) > u && (light || merit != 0)) {
            const Vertex v = row_column(row, i);
            top_k_offer(best, (RankedPair){merit, (uint32_t)pair_hash(key, u, v), {u, v}});
            floor = (float)top_k_floor(best);
        }
    }
}

// How many pairs weigh 1, or SIZE_MAX if some observed weight is neither 0 nor 1.
static size_t count_ones(const Weights *weights)
{
    const float *values = weights->dense ? weights->dense : weights->values;
    const size_t entries = weights_entries(weights);
    size_t ones = 0;
    for (size_t i = 0; i < entries; i++) {
        if (values[i] == 1) {
            ones++;
        } else if (values[i] != 0 && !isnan(values[i])) {
            return SIZE_MAX;
        }
    }
    return ones / 2;
}

static bool keep_best(BestPairs *graph, Pool *pool, const Scoring *scoring, size_t wanted,
                      uint64_t key, Progress *progress, Error *error)
{
    const size_t n = scoring->weights->n;
    const double bytes = (double)wanted * (2 * sizeof(RankedPair) + sizeof(Edge));
    if (!limits_afford(bytes, "Algorithm 1's graph", error)) {
        return false;
    }
    Pool scratch = {0};
    TopK best = top_k_make(&scratch, wanted ? wanted : 1);
    Edge *edges = POOL_ARRAY(&scratch, wanted + 1, Edge);
    bool ok = pool_ok(&scratch, error);
    for (Vertex u = 0; ok && wanted > 0 && u < n; u++) {
        offer_row(&best, key, scoring, u);
        progress_report(progress, "ranking pairs", u, (double)n);
        ok = progress_ok(progress, error);
    }
    if (ok) {
        for (size_t i = 0; i < best.count; i++) {
            edges[i] = (Edge){best.at[i].pair.u, best.at[i].pair.v, 1};
        }
        ok = weights_from_edges(&graph->edges, pool, n, edges, best.count, error);
    }
    pool_free(&scratch);
    return ok;
}

bool best_pairs_find(BestPairs *graph, Pool *pool, const Scoring *scoring, uint64_t seed,
                     Progress *progress, Error *error)
{
    const Weights *weights = scoring->weights;
    const size_t ones = scoring->likelihood.slope < 0 ? SIZE_MAX : count_ones(weights);
    graph->from_weights = ones == SIZE_MAX;
    if (!graph->from_weights && !weights->dense && 2 * ones == weights_entries(weights)) {
        graph->edges = *weights;
        graph->edges.hidden_below = 0;
        return true;
    }
    Rng rng = rng_make(seed, STREAM_TIES, 0);
    const size_t wanted = graph->from_weights ? band_edge_count(&scoring->band, weights->n) : ones;
    return keep_best(graph, pool, scoring, wanted, rng_next(&rng), progress, error);
}
