#include "ring/greedy/graph.h"

#include "base/limits.h"

typedef struct RankedPair {
    float merit;
    uint32_t tie;
    Vertex u, v;
} RankedPair;

// Holds up to twice the number wanted, and is cut back to the best whenever it fills.
typedef struct Shortlist {
    RankedPair *pairs;
    size_t count, wanted;
    float floor; // no pair below this merit can be among the best
    uint64_t key;
} Shortlist;

static bool outranks(RankedPair a, RankedPair b)
{
    return a.merit > b.merit || (a.merit == b.merit && a.tie > b.tie);
}

// Hoare's selection. The worst of the pairs that are kept ends up last among them.
static void shortlist_cut(Shortlist *list)
{
    if (list->count <= list->wanted) {
        return;
    }
    RankedPair *pairs = list->pairs;
    const ptrdiff_t last = (ptrdiff_t)list->wanted - 1;
    for (ptrdiff_t low = 0, high = (ptrdiff_t)list->count - 1; low < high;) {
        const uint64_t draw = rng_mix((uint64_t)(low + high));
        const RankedPair pivot = pairs[low + (ptrdiff_t)(draw % (uint64_t)(high - low + 1))];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (outranks(pairs[left], pivot)) {
                left++;
            }
            while (outranks(pivot, pairs[right])) {
                right--;
            }
            if (left <= right) {
                const RankedPair held = pairs[left];
                pairs[left++] = pairs[right];
                pairs[right--] = held;
            }
        }
        low = right < last ? left : low;
        high = last < left ? right : high;
    }
    list->count = list->wanted;
    list->floor = pairs[last].merit;
}

static void shortlist_offer(Shortlist *list, Vertex u, Vertex v, float merit)
{
    if (merit >= list->floor) {
        list->pairs[list->count++] =
            (RankedPair){merit, (uint32_t)pair_hash(list->key, u, v), u, v};
        if (list->count == 2 * list->wanted) {
            shortlist_cut(list);
        }
    }
}

static void shortlist_offer_row(Shortlist *list, const Scoring *scoring, Vertex u)
{
    const Weights *weights = scoring->weights;
    if (scoring->likelihood.slope < 0) {
        for (Vertex v = u + 1; v < weights->n; v++) {
            shortlist_offer(list, u, v, -weights_at(weights, u, v));
        }
        return;
    }
    const Row row = weights_row(weights, u);
    for (size_t i = row.columns ? 0 : u + 1; i < row.count; i++) {
        if (row_column(row, i) > u && row.values[i] != 0) {
            shortlist_offer(list, u, row_column(row, i), row.values[i]);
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

static bool keep_best(GreedyGraph *graph, Pool *pool, const Scoring *scoring, Shortlist list,
                      Progress *progress, Error *error)
{
    const size_t n = scoring->weights->n;
    const double bytes = (double)list.wanted * (4 * sizeof(RankedPair) + sizeof(Edge));
    if (!limits_afford(bytes, "Algorithm 1's graph", error)) {
        return false;
    }
    Pool scratch = {0};
    list.pairs = POOL_ARRAY(&scratch, 2 * list.wanted + 1, RankedPair);
    Edge *edges = POOL_ARRAY(&scratch, list.wanted + 1, Edge);
    bool ok = pool_ok(&scratch, error);
    for (Vertex u = 0; ok && u < n; u++) {
        shortlist_offer_row(&list, scoring, u);
        progress_report(progress, "ranking pairs", u, (double)n);
        ok = progress_ok(progress, error);
    }
    if (ok) {
        shortlist_cut(&list);
        for (size_t i = 0; i < list.count; i++) {
            edges[i] = (Edge){list.pairs[i].u, list.pairs[i].v, 1};
        }
        ok = weights_from_edges(&graph->edges, pool, n, edges, list.count, error);
    }
    pool_free(&scratch);
    return ok;
}

bool greedy_graph_make(GreedyGraph *graph, Pool *pool, const Scoring *scoring, uint64_t seed,
                       Progress *progress, Error *error)
{
    const Weights *weights = scoring->weights;
    const size_t ones = scoring->likelihood.slope < 0 ? SIZE_MAX : count_ones(weights);
    graph->best_pairs = ones == SIZE_MAX;
    if (!graph->best_pairs && !weights->dense && 2 * ones == weights_entries(weights)) {
        graph->edges = *weights;
        graph->edges.hidden_below = 0;
        return true;
    }
    Rng rng = rng_make(seed, STREAM_TIES, 0);
    const Shortlist list = {
        .wanted = graph->best_pairs ? band_edge_count(&scoring->band, weights->n) : ones,
        .floor = -INFINITY,
        .key = rng_next(&rng),
    };
    return keep_best(graph, pool, scoring, list, progress, error);
}
