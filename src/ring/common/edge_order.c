// Walks along the edges, preferring those with many common neighbours; inserts the vertices that
// the walks skipped among their neighbours; then swaps neighbours while that covers more edges.
#include "ring/common/edge_order.h"

#include "graph/top_k.h"

// A hub's edges say little about its place, and would make the walk quadratic.
enum { HUB_DEGREE_PER_K = 8, HUB_DEGREE_BASE = 32, SWAP_PASSES = 12 };

// Smaller instances are arranged in full even when cancelled.
enum { QUICK_VERTICES = 50000 };

typedef struct EdgeWalk {
    Progress *progress;
    Weights graph;
    size_t n, k, hub_degree;
    uint64_t tie_key;
    float *support; // for each entry of the graph: its value, times one plus the common neighbours
    float *pull;    // for each vertex; all zero between uses
    Answer answer;  // places from `placed` on are free
    size_t placed;
    bool *settled; // for each place: no swap there could gain
    bool *skipped; // for each vertex: its walk was too short to stand alone
} EdgeWalk;

static bool is_cancelled(const EdgeWalk *walk)
{
    return walk->n > QUICK_VERTICES && progress_cancelled(walk->progress);
}

static Row usable_row(const EdgeWalk *walk, Vertex u)
{
    Row row = weights_row(&walk->graph, u);
    row.count = row.count > walk->hub_degree ? 0 : row.count;
    return row;
}

static void count_support(EdgeWalk *walk)
{
    for (Vertex u = 0; u < walk->n && !is_cancelled(walk); u++) {
        const Row row = usable_row(walk, u);
        for (size_t i = 0; i < row.count; i++) {
            walk->pull[row_column(row, i)] = 1;
        }
        for (size_t i = 0; i < row.count; i++) {
            const Row other = usable_row(walk, row_column(row, i));
            float common = 1;
            for (size_t j = 0; j < other.count; j++) {
                common += walk->pull[row_column(other, j)];
            }
            walk->support[walk->graph.row_start[u] + i] = row.values[i] * common;
        }
        for (size_t i = 0; i < row.count; i++) {
            walk->pull[row_column(row, i)] = 0;
        }
    }
}

// The free vertex most strongly tied to the last k of the walk that began at place `first`.
static Vertex next_vertex(EdgeWalk *walk, size_t first)
{
    const size_t back = walk->placed - first < walk->k ? walk->placed - first : walk->k;
    const Vertex *recent = walk->answer.order + walk->placed - back;
    for (size_t age = 0; age < back; age++) {
        const Row row = usable_row(walk, recent[age]);
        const float *support = walk->support + walk->graph.row_start[recent[age]];
        for (size_t i = 0; i < row.count; i++) {
            walk->pull[row_column(row, i)] += (float)(walk->k + age) * support[i];
        }
    }
    RankedPair best = {0, 0, {NO_VERTEX, NO_VERTEX}};
    TopK top_k = {&best, 0, 1};
    for (size_t age = 0; age < back; age++) {
        const Row row = usable_row(walk, recent[age]);
        for (size_t i = 0; i < row.count; i++) {
            const Vertex v = row_column(row, i);
            if (walk->pull[v] > 0 && walk->answer.position[v] >= walk->placed) {
                top_k_offer(&top_k,
                            (RankedPair){walk->pull[v], rng_mix(walk->tie_key + v), {v, v}});
            }
            walk->pull[v] = 0;
        }
    }
    return best.pair.v;
}

static void walk_both_ways(EdgeWalk *walk)
{
    const size_t first = walk->placed++;
    for (int end = 0; end < 2; end++) {
        answer_reverse(&walk->answer, first, walk->placed - first);
        for (Vertex v = next_vertex(walk, first); v != NO_VERTEX && !is_cancelled(walk);
             v = next_vertex(walk, first)) {
            answer_place(&walk->answer, walk->placed++, v);
        }
    }
    for (size_t place = first; place < walk->placed; place++) {
        walk->skipped[walk->answer.order[place]] = walk->placed - first <= walk->k;
    }
}

// Beside the neighbours that lie closest together. With none, at the far end.
static double skipped_place(const EdgeWalk *walk, Vertex u)
{
    const Row row = usable_row(walk, u);
    const Vertex *position = walk->answer.position;
    double best_place = (double)(walk->n + position[u]);
    double best_pull = 0;
    for (size_t i = 0; i < row.count; i++) {
        double pull = 0;
        double sum = 0;
        for (size_t j = 0; j < row.count; j++) {
            const double place = position[row_column(row, j)];
            if (!walk->skipped[row_column(row, j)] &&
                fabs(place - position[row_column(row, i)]) <= 2 * (double)walk->k) {
                pull += row.values[j];
                sum += row.values[j] * place;
            }
        }
        if (pull > best_pull || (pull > 0 && pull == best_pull && sum / pull < best_place)) {
            best_pull = pull;
            best_place = sum / pull;
        }
    }
    return best_place;
}

static void insert_skipped(EdgeWalk *walk, RankedPair *places)
{
    for (Vertex v = 0; v < walk->n; v++) {
        const Vertex position = walk->answer.position[v];
        const double place = walk->skipped[v] ? skipped_place(walk, v) : position;
        places[position] = (RankedPair){-place, position, {v, v}};
    }
    ranked_pairs_sort(places, walk->n);
    for (size_t place = 0; place < walk->n; place++) {
        answer_place(&walk->answer, place, places[place].pair.v);
    }
}

// A swap changes only the pairs exactly k apart.
static bool swap_neighbours(EdgeWalk *walk, Shape shape)
{
    const size_t n = walk->n;
    const size_t k = walk->k;
    const Vertex *order = walk->answer.order;
    bool swapped = false;
    for (size_t place = 0; place + (shape == SHAPE_LINE) < n && !is_cancelled(walk); place++) {
        if (walk->settled[place]) {
            continue;
        }
        walk->settled[place] = true;
        const Vertex u = order[place];
        const Vertex v = order[(place + 1) % n];
        float gain = 0;
        if (shape == SHAPE_RING || place >= k) {
            const Vertex before = order[(place + n - k) % n];
            gain += weights_at(&walk->graph, before, v) - weights_at(&walk->graph, before, u);
        }
        if (shape == SHAPE_RING || place + 1 + k < n) {
            const Vertex after = order[(place + 1 + k) % n];
            gain += weights_at(&walk->graph, after, u) - weights_at(&walk->graph, after, v);
        }
        if (gain > 0) {
            answer_place(&walk->answer, place, v);
            swapped = true;
            for (size_t near = place + 2 * n - k - 2; near <= place + 2 * n + k + 2; near++) {
                walk->settled[near % n] = false;
            }
        }
    }
    return swapped;
}

// A walk that begins near the end of a line, where the band is a clique, can go astray; one that
// begins at the best supported vertex does not.
static void start_at_best_supported(EdgeWalk *walk)
{
    float best = 0;
    for (size_t place = 0; place < walk->n; place++) {
        const Vertex u = walk->answer.order[place];
        float support = 0;
        for (size_t i = walk->graph.row_start[u]; i < walk->graph.row_start[u + 1]; i++) {
            support += walk->support[i];
        }
        if (support > best) {
            best = support;
            answer_place(&walk->answer, 0, u);
        }
    }
}

static bool arrange(EdgeWalk *walk, Pool *pool, const Problem *problem, Error *error)
{
    Rng rng = rng_make(problem->tuning.seed, STREAM_TIES, 1);
    walk->tie_key = rng_next(&rng);
    walk->support = POOL_ARRAY(pool, weights_entries(&walk->graph), float);
    walk->pull = POOL_ARRAY(pool, walk->n, float);
    walk->settled = POOL_ARRAY(pool, walk->n, bool);
    walk->skipped = POOL_ARRAY(pool, walk->n, bool);
    RankedPair *places = POOL_ARRAY(pool, walk->n, RankedPair);
    answer_make(&walk->answer, pool, ANSWER_ORDER, walk->n);
    if (!pool_ok(pool, error)) {
        return false;
    }
    answer_shuffle(&walk->answer, &rng);
    count_support(walk);
    start_at_best_supported(walk);
    while (walk->placed < walk->n && !is_cancelled(walk)) {
        walk_both_ways(walk);
    }
    if (is_cancelled(walk)) {
        return true;
    }
    insert_skipped(walk, places);
    for (int pass = 0; pass < SWAP_PASSES && swap_neighbours(walk, problem->scoring.band.shape);) {
        pass++;
    }
    return true;
}

bool edge_order_publish(Journal *journal, const Problem *problem, const Edge *edges, size_t count,
                        Progress *progress, Error *error)
{
    const size_t k = problem->scoring.band.k;
    EdgeWalk walk = {.progress = progress,
                     .n = problem->n,
                     .k = k,
                     .hub_degree = HUB_DEGREE_PER_K * k + HUB_DEGREE_BASE};
    Pool pool = {0};
    const bool ok = weights_from_edges(&walk.graph, &pool, walk.n, edges, count, error) &&
                    arrange(&walk, &pool, problem, error);
    if (ok) {
        journal_edges(journal, edges, count);
        journal_order(journal, walk.answer.order, NULL);
    }
    pool_free(&pool);
    return ok;
}
