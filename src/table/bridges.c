#include "table/bridges.h"

#include <math.h>

#include "graph/disjoint_sets.h"
#include "table/row_distances.h"

enum { SAMPLED_ROWS = 2000 };

typedef struct ClusterSample {
    size_t count;
    Vertex *rows;
    Vertex *clusters; // of each of those rows
    float *distances; // panel by panel, as row_distances_panel() gives them
} ClusterSample;

// The sample is empty if all rows hang together.
static ClusterSample sample_clusters(size_t n, const Edge *edges, size_t count, Pool *pool)
{
    Vertex *parents = sets_make(pool, n);
    size_t *taken = POOL_ARRAY(pool, n, size_t);
    ClusterSample sample = {.rows = POOL_ARRAY(pool, n, Vertex),
                            .clusters = POOL_ARRAY(pool, n, Vertex)};
    size_t clusters = n;
    for (size_t i = 0; !pool->failed && i < count; i++) {
        clusters -= sets_unite(parents, edges[i].u, edges[i].v);
    }
    for (Vertex v = 0; !pool->failed && clusters > 1 && v < n; v++) {
        const Vertex root = sets_root(parents, v);
        if (taken[root]++ < SAMPLED_ROWS / clusters) {
            sample.rows[sample.count] = v;
            sample.clusters[sample.count++] = root;
        }
    }
    return sample;
}

static bool measure_sample(const DataTable *table, MetricKind kind, ClusterSample *sample,
                           Pool *pool)
{
    const size_t count = sample->count;
    DataTable first_rows = *table;
    first_rows.rows = count;
    DataTable chosen;
    RowDistances distances;
    float *panel = POOL_ARRAY(pool, PANEL_ROWS * data_table_width(table), float);
    sample->distances = POOL_ARRAY(pool, (count + PANEL_ROWS) * count, float);
    if (!data_table_select(&first_rows, sample->rows, NULL, pool, &chosen) ||
        !row_distances_make(&distances, &chosen, kind, pool)) {
        return false;
    }
    for (size_t first = 0; first < count; first += PANEL_ROWS) {
        row_distances_panel(&distances, first, count, panel, sample->distances + first * count);
    }
    return true;
}

// Within a cluster it is the least of all, so that the tree goes through the whole cluster first.
static float sample_distance(const ClusterSample *sample, size_t a, size_t b)
{
    const size_t lane = a % PANEL_ROWS;
    return sample->clusters[a] == sample->clusters[b]
               ? -INFINITY
               : sample->distances[(a - lane) * sample->count + PANEL_ROWS * b + lane];
}

size_t bridges_add(const DataTable *table, MetricKind kind, Edge *edges, size_t count, Pool *pool)
{
    ClusterSample sample = sample_clusters(table->rows, edges, count, pool);
    if (sample.count == 0) {
        return count;
    }
    Edge *nearest = POOL_ARRAY(pool, sample.count, Edge); // from the tree to each row outside it
    bool *inside = POOL_ARRAY(pool, sample.count, bool);
    if (!nearest || !inside || !measure_sample(table, kind, &sample, pool)) {
        return count;
    }
    for (size_t i = 0; i < sample.count; i++) {
        nearest[i].value = INFINITY;
    }
    for (size_t added = 0; added < sample.count;) {
        inside[added] = true;
        if (isfinite(nearest[added].value)) {
            edges[count++] = nearest[added];
        }
        size_t next = sample.count;
        for (size_t i = 0; i < sample.count; i++) {
            const float distance = sample_distance(&sample, added, i);
            if (!inside[i] && distance < nearest[i].value) {
                nearest[i] = (Edge){sample.rows[added], sample.rows[i], distance};
            }
            next = !inside[i] && (next == sample.count || nearest[i].value < nearest[next].value)
                       ? i
                       : next;
        }
        added = next;
    }
    return count;
}
