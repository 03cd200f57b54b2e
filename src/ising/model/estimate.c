// a and b from the counts of edges and triangles.
#include "ising/model/model.h"

// Past this many look-ups, the triangles are counted on a sample of the edges.
static const double LOOKUP_BUDGET = 4e7;

// Real graphs have more triangles than any block model, and the formula then gives b <= 0.
static const double GREATEST_CONTRAST = 0.9;

static double share_of_edges_to_visit(const Weights *graph)
{
    double lookups = 0;
    for (Vertex v = 0; v < graph->n; v++) {
        const double degree = (double)neighbours_of(graph, v).count;
        lookups += degree * degree / 2;
    }
    return fmin(1, LOOKUP_BUDGET / lookups);
}

// Each triangle is met at its two lowest vertices. `marked` starts and ends all false.
static double count_triangles(const Weights *graph, bool *marked)
{
    const double share = share_of_edges_to_visit(graph);
    uint64_t found = 0;
    for (Vertex u = 0; u < graph->n; u++) {
        const Row row = neighbours_of(graph, u);
        for (size_t i = row.count; i-- > 0 && row.columns[i] > u;) {
            const Vertex v = row.columns[i];
            marked[v] = true;
            if (rng_unit(pair_hash(0, u, v)) >= share) {
                continue;
            }
            const Row far = neighbours_of(graph, v);
            for (size_t j = far.count; j-- > 0 && far.columns[j] > v;) {
                found += marked[far.columns[j]];
            }
        }
        for (size_t i = row.count; i-- > 0 && row.columns[i] > u;) {
            marked[row.columns[i]] = false;
        }
    }
    return (double)found / share;
}

bool sibm_estimate(const Weights *graph, Sibm *model, Error *error)
{
    if (graph->n < 2 || weights_entries(graph) == 0) {
        return error_set(error, "the graph has no edges, so it has no communities to find");
    }
    Pool pool = {0};
    bool *marked = POOL_ARRAY(&pool, graph->n, bool);
    if (!marked) {
        return error_out_of_memory(error);
    }
    const double triangles = count_triangles(graph, marked);
    pool_free(&pool);

    const double log_n = log((double)graph->n);
    const double mean = (double)weights_entries(graph) / ((double)graph->n * log_n);
    const double formula = cbrt(6 * triangles / pow(log_n, 3) - pow(mean, 3));
    const double room = 0.999 / sibm_scale(graph->n) - mean; // keeps a's probability below 1
    const double contrast = fmax(0, fmin(formula, fmin(GREATEST_CONTRAST * mean, room)));
    model->n = graph->n;
    model->a = mean + contrast;
    model->b = mean - contrast;
    return true;
}
