#include "ring/diagnosis/relaxation_gap.h"

#include "graph/disjoint_sets.h"

static size_t common_neighbours(Row a, Row b)
{
    size_t common = 0;
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        const Vertex u = row_column(a, i), v = row_column(b, j);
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
        const Vertex v = row_column(last, i);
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
    EdgeList fractional = {0};
    for (size_t i = 0; !pool->failed && i < edges->edge_count; i++) {
        const Edge edge = edges->edges[i];
        degrees[edge.u] += edge.value;
        degrees[edge.v] += edge.value;
        gap->pieces -= sets_unite(sets, edge.u, edge.v);
        if (edge.value < 1) {
            edge_list_add(&fractional, pool, edge);
        }
    }
    gap->fractional = fractional.edges;
    gap->fractional_count = fractional.count;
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
    uint32_t *queue, *parent;
    uint32_t *length; // by state: the edges walked to reach it, or 0
    size_t work;
} CycleSearch;

static Vertex *trace_back(const CycleSearch *search, Pool *pool, uint32_t state, size_t length)
{
    Vertex *cycle = POOL_ARRAY(pool, length, Vertex);
    for (size_t i = length; cycle && i > 0; i--, state = search->parent[state]) {
        cycle[i % length] = state / 2;
    }
    return cycle;
}

// Breadth first, for a cycle through this red edge that is shorter than the one in hand.
static void search_from(Gap *gap, Pool *pool, CycleSearch *search, Edge red)
{
    const uint32_t goal = 2 * red.u;
    size_t count = 1;
    search->queue[0] = 2 * red.v + 1;
    search->length[search->queue[0]] = 1;
    for (size_t next = 0; next < count && !search->length[goal]; next++) {
        const uint32_t state = search->queue[next], length = search->length[state] + 1;
        const Row row = weights_row(&search->colours[state % 2], state / 2);
        for (size_t i = 0; i < row.count && (!gap->cycle || length < gap->cycle_length); i++) {
            const uint32_t reached = 2 * row_column(row, i) + 1 - state % 2;
            if (!search->length[reached]) {
                search->length[reached] = length;
                search->parent[reached] = state;
                search->queue[count++] = reached;
            }
        }
    }
    if (search->length[goal]) {
        pool_release(pool, gap->cycle);
        gap->cycle = trace_back(search, pool, goal, search->length[goal]);
        gap->cycle_length = gap->cycle ? search->length[goal] : 0;
    }
    search->work += count;
    while (count > 0) {
        search->length[search->queue[--count]] = 0;
    }
}

static void list_cycle_edges(Gap *gap, Pool *pool, const CycleSearch *search)
{
    const size_t half = gap->cycle_length / 2;
    gap->cycle_edges =
        (EdgeChange){POOL_ARRAY(pool, half, Edge), POOL_ARRAY(pool, half, Edge), half, half};
    for (size_t i = 0; !pool->failed && i < gap->cycle_length; i++) {
        const Vertex u = gap->cycle[i], v = gap->cycle[(i + 1) % gap->cycle_length];
        (i % 2 ? gap->cycle_edges.blue : gap->cycle_edges.red)[i / 2] =
            (Edge){u, v, weights_sparse_at(&search->colours[i % 2], u, v)};
    }
}

bool gap_find_cycle(Gap *gap, Pool *pool, size_t n, const Difference *difference)
{
    enum { LEAST_WORK = 100000 };
    Pool scratch = {0};
    CycleSearch search = {.queue = POOL_ARRAY(&scratch, 2 * n, uint32_t),
                          .parent = POOL_ARRAY(&scratch, 2 * n, uint32_t),
                          .length = POOL_ARRAY(&scratch, 2 * n, uint32_t)};
    const bool ok = !scratch.failed &&
                    weights_from_edges(&search.colours[0], &scratch, n, difference->red,
                                       difference->missed, NULL) &&
                    weights_from_edges(&search.colours[1], &scratch, n, difference->blue,
                                       difference->spurious, NULL);
    for (size_t i = 0; ok && i < difference->missed && search.work < n + LEAST_WORK; i++) {
        search_from(gap, pool, &search, difference->red[i]);
    }
    if (ok) {
        list_cycle_edges(gap, pool, &search);
    }
    pool_free(&scratch);
    return ok && !pool->failed;
}
