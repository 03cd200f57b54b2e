#include "ring/fit/model/holes.h"

#include <math.h>

enum {
    HEAVY = 12,  // neighbours through which closeness is judged
    CLOSEST = 8, // of the pairs so judged, those that may be holes
    MOST_HOLES = 4,
};

// The best few of a stream, best first.
typedef struct Best {
    size_t count;
    Edge edges[HEAVY];
} Best;

static void offer(Best *best, size_t capacity, Edge edge)
{
    if (!(edge.value > (best->count == capacity ? best->edges[capacity - 1].value : 0))) {
        return;
    }
    size_t place = best->count < capacity ? best->count++ : capacity - 1;
    for (; place > 0 && best->edges[place - 1].value < edge.value; place--) {
        best->edges[place] = best->edges[place - 1];
    }
    best->edges[place] = edge;
}

// `shared` is all zero before and after.
static Best closest_by_neighbours(const Best *heavy, Vertex u, float *shared)
{
    Best closest = {0};
    for (int collecting = 0; collecting < 2; collecting++) {
        for (size_t i = 0; i < heavy[u].count; i++) {
            const Edge first = heavy[u].edges[i];
            for (size_t j = 0; j < heavy[first.v].count; j++) {
                const Edge second = heavy[first.v].edges[j];
                if (collecting) {
                    offer(&closest, CLOSEST, (Edge){u, second.v, shared[second.v]});
                    shared[second.v] = 0;
                } else if (second.v != u) {
                    shared[second.v] += fminf(first.value, second.value);
                }
            }
        }
    }
    return closest;
}

// Adds u's holes to `holes`, unless it has so many that empty pairs are plainly common.
static size_t find_holes(const Weights *weights, const Best *heavy, Vertex u, float *shared,
                         Edge *holes)
{
    const Best closest = closest_by_neighbours(heavy, u, shared);
    size_t count = 0;
    for (size_t i = 0; i < closest.count; i++) {
        const Vertex v = closest.edges[i].v;
        if (weights_at(weights, u, v) > 0) {
            continue;
        }
        if (count == MOST_HOLES) {
            return 0;
        }
        const float heaviest = (heavy[u].edges[0].value + heavy[v].edges[0].value) / 2;
        holes[count++] = (Edge){u, v, 1.5F * heaviest};
    }
    return heavy[u].count == HEAVY ? count : 0;
}

bool holes_fill(Weights *weights, const float *coverage, Pool *pool, size_t *filled, Error *error)
{
    const size_t n = weights->n;
    Pool scratch = {0};
    Best *heavy = POOL_ARRAY(&scratch, n, Best);
    float *shared = POOL_ARRAY(&scratch, n, float);
    Edge *holes = POOL_ARRAY(&scratch, n * MOST_HOLES, Edge);
    bool ok = pool_ok(&scratch, error);
    for (Vertex u = 0; ok && u < n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = 0; i < row.count; i++) {
            const Vertex v = row_column(row, i);
            offer(&heavy[u], HEAVY, (Edge){u, v, row.values[i] / coverage[u] / coverage[v]});
        }
    }
    size_t count = 0;
    size_t holed = 0;
    for (Vertex u = 0; ok && u < n; u++) {
        const size_t found = find_holes(weights, heavy, u, shared, holes + count);
        count += found;
        holed += found >= 2;
    }
    for (size_t i = 0; i < count; i++) {
        holes[i].value *= coverage[holes[i].u] * coverage[holes[i].v];
    }
    *filled = 4 * holed > 3 * n ? (count + 1) / 2 : 0;
    ok = ok && (*filled == 0 || weights_set_all(weights, pool, holes, count, error));
    pool_free(&scratch);
    return ok;
}
