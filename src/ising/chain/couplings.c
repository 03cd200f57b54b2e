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

static uint64_t neighbours_ahead(Row row, Vertex v)
{
    size_t before = 0; // becomes the last entry below v, if there is one
    for (size_t span = row.count; span > 1; span -= span / 2) {
        before += row.columns[before + span / 2] < v ? span / 2 : 0;
    }
    uint64_t ahead = 0;
    for (size_t i = before; i < row.count && row.columns[i] <= v + WINDOW_SITES; i++) {
        ahead |= row.columns[i] > v ? UINT64_C(1) << (row.columns[i] - v - 1) : 0;
    }
    return ahead;
}

bool couplings_make(Couplings *couplings, Pool *pool, const Weights *graph, bool charge_by_degree)
{
    *couplings =
        (Couplings){.graph = graph, .ahead = POOL_ARRAY(pool, graph->n, uint64_t), .unit = 1};
    if (!has_one_weight(graph)) {
        couplings->weights = POOL_ARRAY(pool, weights_entries(graph), int32_t);
    }
    if (charge_by_degree) {
        couplings->charges = POOL_ARRAY(pool, graph->n + WINDOW_SITES, int32_t);
    }
    if (pool->failed) {
        return false;
    }
    if (couplings->weights) {
        round_weights(graph, couplings->weights);
    }
    for (Vertex v = 0; v < graph->n; v++) {
        int32_t degree = (int32_t)neighbours_of(graph, v).count;
        if (couplings->weights) {
            degree = 0;
            for (size_t i = graph->row_start[v]; i < graph->row_start[v + 1]; i++) {
                degree += couplings->weights[i];
            }
        }
        if (couplings->charges) {
            couplings->charges[v] = degree;
        }
        couplings->ahead[v] = neighbours_ahead(neighbours_of(graph, v), v);
        couplings->total_degree += degree;
        couplings->top_degree = fmax(couplings->top_degree, degree);
    }
    if (couplings->weights) {
        couplings->unit = (double)weights_entries(graph) / couplings->total_degree;
    }
    return true;
}
