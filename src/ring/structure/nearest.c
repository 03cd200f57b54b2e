#include "ring/structure/nearest.h"

#include <math.h>

#include "graph/disjoint_sets.h"
#include "graph/top_k.h"

enum { MOST_NEAREST = 20, COUNTED_ROWS = 1024 };

// Among points scattered on a line, a gap parts the graph of the m nearest with a chance of 3^-m.
static size_t nearest_for_components(size_t n)
{
    static const double FALSE_GAP_CHANCE = 0.01;
    return (size_t)fmin(ceil(log((double)n / FALSE_GAP_CHANCE) / log(3)), MOST_NEAREST);
}

// The window has room for twice as many vertices as it should hold.
static double share_kept(Row row, Vertex u, float least, const Answer *order)
{
    uint32_t count = 0, kept = 0;
    for (size_t i = 0; i < row.count; i++) {
        count += (row.values[i] >= least) & (row.values[i] != 0);
    }
    const size_t window = count < order->n / 8 ? count : order->n / 8;
    for (size_t i = 0; i < row.count; i++) {
        kept += row.values[i] >= least && row.values[i] != 0 &&
                places_apart(order->position[u], order->position[row_column(row, i)], order->n,
                             SHAPE_RING) <= window;
    }
    return count ? (double)kept / (double)count : 1;
}

bool nearest_find(Nearest *nearest, const Weights *weights, const Answer *order, Pool *pool)
{
    const size_t n = weights->n, wanted = nearest_for_components(n);
    *nearest = (Nearest){
        .component = sets_make(pool, n), .component_count = n, .least = POOL_ARRAY(pool, n, float)};
    if (pool->failed) {
        return false;
    }
    // In a small matrix, any order would keep that many close.
    const size_t few = (size_t)fmax(2, fmin((double)wanted, (double)n / 16));
    double counted = 0;
    for (Vertex u = 0; u < n; u++) {
        const Row row = weights_row(weights, u);
        RankedPair pairs[MOST_NEAREST];
        TopK best = {pairs, 0, wanted};
        const float bound = top_k_bound(row.values, row.count, wanted + 1, 1); // with the diagonal
        float least = -INFINITY;
        for (size_t i = 0; i < row.count; i++) {
            if (row.values[i] >= bound && row.values[i] > least && row_column(row, i) != u) {
                top_k_offer(&best, (RankedPair){row.values[i], 0, {u, u}});
                least = (float)top_k_floor(&best);
            }
        }
        nearest->least[u] = least;
        for (size_t i = 0; i < row.count; i++) {
            if (nearest_holds(nearest, u, row.values[i])) {
                nearest->component_count -= sets_unite(nearest->component, u, row_column(row, i));
            }
        }
        if (order->position[u] % (1 + n / COUNTED_ROWS) == 0) {
            top_k_sort(&best);
            const double kept =
                share_kept(row, u, best.count < few ? least : (float)pairs[few - 1].score, order);
            nearest->kept += (kept - nearest->kept) / ++counted;
        }
    }
    for (Vertex v = 0; v < n; v++) {
        nearest->component[v] = sets_root(nearest->component, v);
    }
    return true;
}
