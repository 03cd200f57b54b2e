#include "table/similarity.h"

#include <omp.h>

#include "graph/top_k.h"
#include "table/bridges.h"
#include "table/row_distances.h"

enum { WORTH_THREADS = 1 << 22 };

// What one thread works in.
typedef struct PanelScratch {
    float *panel, *result;
    TopK nearest[PANEL_ROWS];
    float far;
} PanelScratch;

typedef struct Comparing {
    RowDistances distances;
    float *dense;     // its upper triangle; or else
    Edge *neighbours; // SIMILARITY_NEIGHBOURS for each row, with loops where it has fewer
    uint64_t seed;
} Comparing;

static void keep_all(const Comparing *comparing, PanelScratch *scratch, size_t first, size_t end)
{
    const size_t n = comparing->distances.rows;
    row_distances_panel(&comparing->distances, first, end, scratch->panel, scratch->result);
    for (size_t v = 0; v < end; v++) {
        for (size_t u = v < first ? first : v + 1; u < end; u++) {
            const float distance = scratch->result[PANEL_ROWS * v + u - first];
            comparing->dense[v * n + u] = distance;
            scratch->far = distance > scratch->far ? distance : scratch->far;
        }
    }
}

static void keep_nearest(const Comparing *comparing, PanelScratch *scratch, size_t first,
                         size_t end)
{
    const size_t n = comparing->distances.rows;
    row_distances_panel(&comparing->distances, first, n, scratch->panel, scratch->result);
    for (Vertex v = 0; v < n; v++) {
        for (Vertex u = (Vertex)first; u < end; u++) {
            TopK *nearest = &scratch->nearest[u - first];
            const float distance = scratch->result[(size_t)PANEL_ROWS * v + u - first];
            if (-distance >= top_k_floor(nearest) && u != v) {
                top_k_offer(nearest,
                            (RankedPair){-distance, pair_hash(comparing->seed, u, v), {u, v}});
            }
        }
    }
    for (size_t u = first; u < end; u++) {
        TopK *nearest = &scratch->nearest[u - first];
        for (size_t i = 0; i < nearest->count; i++) {
            const RankedPair kept = nearest->at[i];
            comparing->neighbours[u * SIMILARITY_NEIGHBOURS + i] =
                (Edge){kept.pair.u, kept.pair.v, (float)-kept.score};
        }
        nearest->count = 0;
    }
}

// Returns the greatest distance, if it kept them all.
static float compare_rows(const Comparing *comparing, Pool *pool, Progress *progress)
{
    const size_t n = comparing->distances.rows;
    const size_t width = comparing->distances.width;
    const size_t threads = n * n * width > WORTH_THREADS ? (size_t)omp_get_max_threads() : 1;
    PanelScratch *scratches = POOL_ARRAY(pool, threads, PanelScratch);
    for (size_t i = 0; scratches && i < threads; i++) {
        scratches[i].panel = POOL_ARRAY(pool, PANEL_ROWS * width, float);
        scratches[i].result = POOL_ARRAY(pool, PANEL_ROWS * n, float);
        for (size_t lane = 0; !comparing->dense && lane < PANEL_ROWS; lane++) {
            scratches[i].nearest[lane] = top_k_make(pool, SIMILARITY_NEIGHBOURS);
        }
    }
    if (!scratches || pool->failed) {
        return 0;
    }
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (size_t first = 0; first < n; first += PANEL_ROWS) {
        const size_t end = first + PANEL_ROWS < n ? first + PANEL_ROWS : n;
        if (progress_report(progress, "comparing the rows", (double)first, (double)n)) {
            (comparing->dense ? keep_all : keep_nearest)(
                comparing, &scratches[omp_get_thread_num()], first, end);
        }
    }
    float far = 0;
    for (size_t i = 0; i < threads; i++) {
        far = fmaxf(far, scratches[i].far);
    }
    return far;
}

static void finish_dense(Similarity *similarity)
{
    const size_t n = similarity->weights.n;
    for (size_t v = 0; v < n; v++) {
        float *row = similarity->weights.dense + v * n;
        for (size_t u = v + 1; u < n; u++) {
            row[u] = similarity->far - row[u];
        }
    }
    weights_mirror(&similarity->weights);
}

static bool lists(const Edge *neighbours, Vertex u, Vertex v)
{
    for (size_t i = 0; i < SIMILARITY_NEIGHBOURS; i++) {
        const Edge edge = neighbours[(size_t)u * SIMILARITY_NEIGHBOURS + i];
        if (edge.v == v && edge.u == u) {
            return true;
        }
    }
    return false;
}

// A pair that both its rows list is summed, and so counts half in each.
static void weigh_counts(Edge *edges, size_t count)
{
    for (Edge *edge = edges; edge < edges + count; edge++) {
        edge->value /= lists(edges, edge->v, edge->u) ? -2.0F : -1.0F;
    }
}

// A neighbour weighs what it is nearer than the row's last. Weights thus fade to the 0 of the pairs
// that are left out, and a sudden drop does not hide how smoothly the rows change. The bridges,
// which follow the n rows' lists, weigh as little as any neighbour.
static void weigh_nearness(Edge *edges, size_t n, size_t count)
{
    float least = INFINITY;
    for (Edge *list = edges; list < edges + n * SIMILARITY_NEIGHBOURS;
         list += SIMILARITY_NEIGHBOURS) {
        float last = 0;
        for (size_t i = 0; i < SIMILARITY_NEIGHBOURS; i++) {
            last = fmaxf(last, list[i].value);
        }
        const float radius = last > 0 ? 1.01F * last : 1;
        least = fminf(least, radius - last);
        for (size_t i = 0; i < SIMILARITY_NEIGHBOURS; i++) {
            list[i].value = (radius - list[i].value) / 2;
        }
    }
    for (size_t i = n * SIMILARITY_NEIGHBOURS; i < count; i++) {
        edges[i].value = least;
    }
}

bool similarity_of_rows(const DataTable *table, MetricKind kind, uint64_t seed, Pool *pool,
                        Similarity *similarity, Progress *progress, Error *error)
{
    const size_t n = table->rows;
    *similarity = (Similarity){0};
    if (n <= (table->picture ? SIMILARITY_DENSE_PICTURE_ROWS : SIMILARITY_DENSE_ROWS) &&
        !weights_make_dense(&similarity->weights, pool, n, error)) {
        return false;
    }
    Pool scratch = {0};
    Comparing comparing = {.dense = similarity->weights.dense, .seed = rng_mix(seed)};
    comparing.neighbours =
        POOL_ARRAY(&scratch, comparing.dense ? 1 : n * (SIMILARITY_NEIGHBOURS + 1), Edge);
    if (row_distances_make(&comparing.distances, table, kind, &scratch)) {
        similarity->far = compare_rows(&comparing, &scratch, progress);
    }
    bool ok = pool_ok(&scratch, error) && progress_ok(progress, error);
    if (ok && comparing.dense) {
        similarity->converted = kind != METRIC_COOCCURRENCE;
        finish_dense(similarity);
    } else if (ok) {
        Edge *edges = comparing.neighbours;
        const size_t count = bridges_add(table, kind, edges, n * SIMILARITY_NEIGHBOURS, &scratch);
        if (kind == METRIC_COOCCURRENCE) {
            weigh_counts(edges, count);
        } else {
            weigh_nearness(edges, n, count);
        }
        ok = pool_ok(&scratch, error) &&
             weights_from_edges(&similarity->weights, pool, n, edges, count, error);
    }
    pool_free(&scratch);
    return ok;
}
