#include "ring/diagnosis/gap.h"

#include "ring/diagnosis/sets.h"
#include "ring/estimators/evidence.h"

static size_t common_neighbours(Row a, Row b)
{
    size_t common = 0;
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        const Vertex u = a.columns[i], v = b.columns[j];
        common += u == v;
        i += u <= v;
        j += v <= u;
    }
    return common;
}

// The next vertex is joined to each of the last k. Until k are placed that leaves a choice: it is
// then the one that shares most neighbours with the last and, near a line's end, has fewest.
static Vertex next_vertex(const Weights *graph, const Answer *order, size_t k, size_t place)
{
    const Row last = weights_row(graph, order->order[place - 1]);
    Vertex best = NO_VERTEX;
    size_t best_merit = 0;
    for (size_t i = 0; i < last.count; i++) {
        const Vertex v = last.columns[i];
        bool fits = order->position[v] >= place;
        for (size_t lag = place < k ? place : k; fits && lag > 1; lag--) {
            fits = weights_sparse_at(graph, order->order[place - lag], v) > 0;
        }
        const Row row = weights_row(graph, v);
        const size_t merit = fits ? (common_neighbours(last, row) + 1) * graph->n - row.count : 0;
        if (merit > best_merit) {
            best = v;
            best_merit = merit;
        }
    }
    return best;
}

static bool walk_edges(Answer *order, const Weights *graph, size_t k)
{
    for (Vertex v = 1; v < graph->n; v++) {
        if (weights_row(graph, v).count < weights_row(graph, order->order[0]).count) {
            answer_place(order, 0, v);
        }
    }
    for (size_t place = 1; place < graph->n; place++) {
        const Vertex next = next_vertex(graph, order, k, place);
        if (next == NO_VERTEX) {
            return false;
        }
        answer_place(order, place, next);
    }
    return true;
}

static bool has_just_these_edges(const Answer *order, const Answer *edges, size_t k)
{
    for (size_t i = 0; i < edges->edge_count; i++) {
        const Edge edge = edges->edges[i];
        if (edge.value < 1 || !answer_joins(order, k, edge.u, edge.v)) {
            return false;
        }
    }
    return true;
}

bool gap_find_order(Answer *order, Pool *pool, const Band *band, const Answer *edges)
{
    const size_t n = edges->n, k = band->k;
    *order = (Answer){0};
    if (edges->edge_count != band_edge_count(band, n)) {
        return true;
    }
    if (!answer_make(order, pool, ANSWER_ORDER, n)) {
        return false;
    }
    answer_link_all(order, band->shape);
    answer_set_order(order, edges->order);
    if (has_just_these_edges(order, edges, k)) {
        return true;
    }
    Pool scratch = {0};
    Weights graph;
    const bool ok = weights_from_edges(&graph, &scratch, n, edges->edges, edges->edge_count, NULL);
    if (!ok || !walk_edges(order, &graph, k) || !has_just_these_edges(order, edges, k)) {
        order->n = 0;
    }
    pool_free(&scratch);
    return ok;
}

bool gap_measure(Gap *gap, Pool *pool, const Band *band, const Answer *edges)
{
    *gap = (Gap){.pieces = edges->n};
    Vertex *sets = sets_make(pool, edges->n);
    float *degrees = POOL_ARRAY(pool, edges->n, float);
    size_t capacity = 0;
    for (size_t i = 0; !pool->failed && i < edges->edge_count; i++) {
        const Edge edge = edges->edges[i];
        degrees[edge.u] += edge.value;
        degrees[edge.v] += edge.value;
        gap->pieces -= sets_unite(sets, edge.u, edge.v);
        if (edge.value < 1 &&
            POOL_RESERVE(pool, gap->fractional, capacity, gap->fractional_count + 1)) {
            gap->fractional[gap->fractional_count++] = edge;
        }
    }
    const double most = 2.0 * (double)band->k, least = band->shape == SHAPE_RING ? most : most / 2;
    for (Vertex v = 0; !pool->failed && v < edges->n; v++) {
        gap->too_few += degrees[v] < least - 0.25;
        gap->too_many += degrees[v] > most + 0.25;
    }
    pool_release(pool, sets);
    pool_release(pool, degrees);
    return !pool->failed;
}

// A state is a vertex and the colour by which it is left: 2v for red, 2v + 1 for blue.
typedef struct CycleSearch {
    Weights colours[2];
    size_t *path, *tried; // the states on the path, and how many edges each has tried
    uint8_t *seen;        // by state
} CycleSearch;

enum { UNSEEN, ON_PATH, EXHAUSTED };

static void keep_cycle(Gap *gap, Pool *pool, const size_t *path, size_t depth, size_t state)
{
    size_t first = depth - 1;
    while (path[first] != state) {
        first--;
    }
    const size_t length = depth - first;
    gap->cycle = POOL_ARRAY(pool, length, Vertex);
    gap->cycle_length = gap->cycle ? length : 0;
    for (size_t i = 0; i < gap->cycle_length; i++) {
        gap->cycle[i] = (Vertex)(path[first + (i + state % 2) % length] / 2);
    }
}

static void search_from(Gap *gap, Pool *pool, const CycleSearch *search, size_t start)
{
    size_t depth = 0;
    for (size_t state = start; !gap->cycle;) {
        if (search->seen[state] == ON_PATH) {
            keep_cycle(gap, pool, search->path, depth, state);
            return;
        }
        if (search->seen[state] == UNSEEN) {
            search->seen[state] = ON_PATH;
            search->tried[depth] = 0;
            search->path[depth++] = state;
        }
        for (state = SIZE_MAX; depth > 0 && state == SIZE_MAX;) {
            const size_t top = search->path[depth - 1];
            const Row row = weights_row(&search->colours[top % 2], (Vertex)(top / 2));
            if (search->tried[depth - 1] < row.count) {
                state = 2 * (size_t)row.columns[search->tried[depth - 1]++] + 1 - top % 2;
            } else {
                search->seen[search->path[--depth]] = EXHAUSTED;
            }
        }
        if (depth == 0) {
            return;
        }
    }
}

bool gap_find_cycle(Gap *gap, Pool *pool, size_t n, const Difference *difference)
{
    Pool scratch = {0};
    CycleSearch search = {.path = POOL_ARRAY(&scratch, 2 * n, size_t),
                          .tried = POOL_ARRAY(&scratch, 2 * n, size_t),
                          .seen = POOL_ARRAY(&scratch, 2 * n, uint8_t)};
    const bool ok = !scratch.failed &&
                    weights_from_edges(&search.colours[0], &scratch, n, difference->red,
                                       difference->missed, NULL) &&
                    weights_from_edges(&search.colours[1], &scratch, n, difference->blue,
                                       difference->spurious, NULL);
    for (size_t i = 0; ok && !pool->failed && i < difference->missed; i++) {
        search_from(gap, pool, &search, 2 * (size_t)difference->red[i].u);
    }
    pool_free(&scratch);
    return ok && !pool->failed;
}
