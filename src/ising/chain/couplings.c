#include "ising/chain/couplings.h"

#include "base/vector.h"
#include "ising/model/model.h"

// Degrees are scaled to at most 2^DEGREE_BITS, which leaves room for rounding and for a flip.
enum { DEGREE_BITS = 28 };

VECTORISED static bool has_one_weight(const Weights *graph)
{
    const size_t entries = weights_entries(graph);
    int differs = 0;
    for (size_t i = 0; i < entries; i++) {
        differs |= graph->values[i] != graph->values[0];
    }
    return !differs;
}

static void round_weights(const Weights *graph, int32_t *weights)
{
    double top_degree = 0;
    for (Vertex v = 0; v < graph->n; v++) {
        const Row row = neighbours_of(graph, v);
        double degree = 0;
        for (size_t i = 0; i < row.count; i++) {
            degree += row.values[i];
        }
        top_degree = fmax(top_degree, degree);
    }
    const double scale = ldexp(1, DEGREE_BITS - 1 - ilogb(top_degree));
    for (size_t i = 0; i < weights_entries(graph); i++) {
        const int32_t rounded = (int32_t)(graph->values[i] * scale + 0.5);
        weights[i] = rounded > 0 ? rounded : 1;
    }
}

// Each edge inside a window is found from its later end: just before where that stands in its row.
static void find_near(const Couplings *couplings)
{
    const Weights *graph = couplings->graph;
    uint64_t *near = couplings->near;
    for (Vertex v = 0; v < graph->n; v++) {
        const Row row = neighbours_of(graph, v);
        const Vertex *below = row.columns; // becomes the last entry below v, if there is one
        for (size_t span = row.count; span > 1; span -= span / 2) {
            below += below[span / 2] < v ? span / 2 : 0;
        }
        near[v] = (uint64_t)(below - row.columns) + (row.count > 0 && *below < v);
    }
    for (Vertex v = 0; v < graph->n; v++) {
        const Vertex *columns = neighbours_of(graph, v).columns;
        size_t earlier = near[v];
        near[v] = 0;
        for (; earlier > 0 && columns[earlier - 1] / WINDOW_SITES == v / WINDOW_SITES; earlier--) {
            couplings->earlier[v]++;
            near[v] |= UINT64_C(1) << columns[earlier - 1] % WINDOW_SITES;
            near[columns[earlier - 1]] |= UINT64_C(1) << v % WINDOW_SITES;
        }
    }
}

bool couplings_make(Couplings *couplings, Pool *pool, const Weights *graph, bool charge_by_degree)
{
    *couplings = (Couplings){.graph = graph,
                             .near = POOL_ARRAY(pool, graph->n, uint64_t),
                             .earlier = POOL_ARRAY(pool, graph->n, float),
                             .degrees = POOL_ARRAY(pool, graph->n + WINDOW_SITES, int32_t),
                             .unit = 1};
    if (!has_one_weight(graph)) {
        couplings->weights = POOL_ARRAY(pool, weights_entries(graph), int32_t);
    }
    couplings->charges = charge_by_degree ? couplings->degrees : NULL;
    if (pool->failed) {
        return false;
    }
    if (couplings->weights) {
        round_weights(graph, couplings->weights);
    }
    find_near(couplings);
    for (Vertex v = 0; v < graph->n; v++) {
        int32_t degree = (int32_t)neighbours_of(graph, v).count;
        if (couplings->weights) {
            degree = 0;
            for (size_t i = graph->row_start[v]; i < graph->row_start[v + 1]; i++) {
                degree += couplings->weights[i];
            }
        }
        couplings->degrees[v] = degree;
        couplings->total_degree += degree;
        couplings->top_degree = degree > couplings->top_degree ? degree : couplings->top_degree;
    }
    if (couplings->weights) {
        couplings->unit = (double)weights_entries(graph) / couplings->total_degree;
    }
    return true;
}
