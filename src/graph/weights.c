#include "graph/weights.h"

#include <math.h>
#include <stdlib.h>

#include "base/limits.h"

typedef struct RowEntry {
    Vertex column;
    float value;
} RowEntry;

bool weights_make_dense(Weights *weights, Pool *pool, size_t n, Error *error)
{
    if (n > LIMIT_DENSE_VERTICES) {
        return error_set(error, "a dense matrix of %zu vertices is past the limit of %d", n,
                         LIMIT_DENSE_VERTICES);
    }
    char what[64];
    TEXT_FORMAT(what, "a dense matrix of %zu vertices", n);
    if (!limits_afford((double)pool->bytes + (double)(n * n * sizeof(float)), what, error)) {
        return false;
    }
    *weights = (Weights){.n = n, .dense = POOL_ARRAY(pool, n * n, float)};
    return pool_ok(pool, error);
}

static int compare_entries(const void *left, const void *right)
{
    const RowEntry *a = left;
    const RowEntry *b = right;
    if (a->column != b->column) {
        return a->column < b->column ? -1 : 1;
    }
    // Both rows of a repeated pair must add its values in one order.
    return (a->value > b->value) - (a->value < b->value);
}

// Insertion is quickest on short rows and on those that come nearly sorted.
static void sort_entries(RowEntry *entries, size_t count)
{
    size_t budget = 16 * count;
    for (size_t i = 1; i < count; i++) {
        const RowEntry entry = entries[i];
        size_t place = i;
        for (; place > 0 && compare_entries(&entry, &entries[place - 1]) < 0; place--) {
            entries[place] = entries[place - 1];
        }
        entries[place] = entry;
        if (i - place > budget) {
            qsort(entries, count, sizeof *entries, compare_entries);
            return;
        }
        budget -= i - place;
    }
}

static bool is_stored(Edge edge)
{
    return edge.u != edge.v && edge.value != 0;
}

// Deals both directions of each edge into rows. start[u] is then where row u begins.
static void deal(const Edge *edges, size_t count, size_t n, size_t *start, RowEntry *entries)
{
    for (size_t i = 0; i < count; i++) {
        start[edges[i].u] += is_stored(edges[i]);
        start[edges[i].v] += is_stored(edges[i]);
    }
    for (size_t u = 0; u < n; u++) {
        start[u + 1] += start[u];
    }
    for (size_t i = count; i-- > 0;) {
        const Edge edge = edges[i];
        if (is_stored(edge)) {
            entries[--start[edge.u]] = (RowEntry){edge.v, edge.value};
            entries[--start[edge.v]] = (RowEntry){edge.u, edge.value};
        }
    }
}

static void sum_repeats(Weights *weights, const RowEntry *entries)
{
    size_t kept = 0;
    size_t i = 0;
    for (size_t u = 0; u < weights->n; u++) {
        const size_t end = weights->row_start[u + 1];
        weights->row_start[u] = kept;
        while (i < end) {
            RowEntry sum = entries[i++];
            for (; i < end && entries[i].column == sum.column; i++) {
                sum.value += entries[i].value;
            }
            weights->columns[kept] = sum.column;
            weights->values[kept] = sum.value;
            kept += sum.value != 0;
        }
    }
    weights->row_start[weights->n] = kept;
}

bool weights_from_edges(Weights *weights, Pool *pool, size_t n, const Edge *edges, size_t count,
                        Error *error)
{
    const double bytes = (double)count * (sizeof(Edge) + 4 * sizeof(RowEntry)) + 8.0 * (double)n;
    if (!limits_afford(bytes, "the graph", error)) {
        return false;
    }
    *weights = (Weights){
        .n = n,
        .row_start = POOL_ARRAY(pool, n + 1, size_t),
        .columns = POOL_ARRAY(pool, 2 * count, Vertex),
        .values = POOL_ARRAY(pool, 2 * count, float),
    };
    RowEntry *entries = POOL_ARRAY(pool, 2 * count, RowEntry);
    if (!pool_ok(pool, error)) {
        return false;
    }
    size_t *start = weights->row_start;
    deal(edges, count, n, start, entries);
#pragma omp parallel for schedule(dynamic, 256) if (count > 200000)
    for (size_t u = 0; u < n; u++) {
        sort_entries(entries + start[u], start[u + 1] - start[u]);
    }
    sum_repeats(weights, entries);
    pool_release(pool, entries);
    return true;
}

static bool select_dense(const Weights *weights, const Vertex *chosen, size_t count, Pool *pool,
                         Weights *selection, Error *error)
{
    if (!weights_make_dense(selection, pool, count, error)) {
        return false;
    }
#pragma omp parallel for if (count > 1500)
    for (size_t i = 0; i < count; i++) {
        const float *row = weights_row(weights, chosen[i]).values;
        for (size_t j = 0; j < count; j++) {
            selection->dense[i * count + j] = row[chosen[j]];
        }
    }
    return true;
}

// Each stored pair of chosen vertices, once, renumbered, with room for `spare` more.
static Edge *list_edges(const Weights *weights, const Vertex *chosen, size_t count, size_t spare,
                        Pool *pool, size_t *edge_count)
{
    Vertex *number = POOL_ARRAY(pool, weights->n, Vertex); // the new one plus one, or 0
    Edge *edges = POOL_ARRAY(pool, weights_entries(weights) / 2 + spare, Edge);
    if (pool->failed) {
        return NULL;
    }
    for (Vertex i = 0; i < count; i++) {
        number[chosen ? chosen[i] : i] = i + 1;
    }
    for (Vertex i = 0; i < count; i++) {
        const Row row = weights_row(weights, chosen ? chosen[i] : i);
        for (size_t j = 0; j < row.count; j++) {
            const Vertex other = number[row_column(row, j)];
            if (other > i + 1) {
                edges[(*edge_count)++] = (Edge){i, other - 1, row.values[j]};
            }
        }
    }
    return edges;
}

bool weights_select(const Weights *weights, const Vertex *chosen, size_t count, Pool *pool,
                    Weights *selection, Error *error)
{
    if (weights->dense) {
        return select_dense(weights, chosen, count, pool, selection, error);
    }
    if (weights->hidden_below != 0) {
        return error_set(error, "a drawn sparse instance with missing pairs cannot be renumbered");
    }
    Pool scratch = {0};
    size_t edge_count = 0;
    const Edge *edges = list_edges(weights, chosen, count, 0, &scratch, &edge_count);
    const bool ok = edges ? weights_from_edges(selection, pool, count, edges, edge_count, error)
                          : error_out_of_memory(error);
    pool_free(&scratch);
    return ok;
}

void weights_release(Weights *weights, Pool *pool)
{
    pool_release(pool, weights->dense);
    pool_release(pool, weights->row_start);
    pool_release(pool, weights->columns);
    pool_release(pool, weights->values);
    *weights = (Weights){0};
}

bool weights_clone(Weights *copy, Pool *pool, const Weights *weights, Error *error)
{
    const size_t entries = weights_entries(weights);
    if (!limits_afford((double)pool->bytes + 4.0 * (double)entries, "a copy of the matrix",
                       error)) {
        return false;
    }
    *copy = *weights;
    if (weights->dense) {
        copy->dense = POOL_COPY(pool, weights->dense, entries, float);
    } else {
        copy->row_start = POOL_COPY(pool, weights->row_start, weights->n + 1, size_t);
        copy->columns = POOL_COPY(pool, weights->columns, entries, Vertex);
        copy->values = POOL_COPY(pool, weights->values, entries, float);
    }
    return pool_ok(pool, error);
}

// Where row u stores column v, or NULL.
static float *find_entry(const Weights *weights, Vertex u, Vertex v)
{
    if (weights->dense) {
        return &weights->dense[u * weights->n + v];
    }
    size_t at = weights->row_start[u];
    size_t count = weights->row_start[u + 1] - at;
    for (; count > 1; count -= count / 2) {
        at += weights->columns[at + count / 2] <= v ? count / 2 : 0;
    }
    return count == 1 && weights->columns[at] == v ? &weights->values[at] : NULL;
}

// Rebuilds sparse rows with more pairs, and without the stored zeros.
static bool rebuild(Weights *weights, Pool *pool, const Edge *added, size_t added_count,
                    Error *error)
{
    Pool scratch = {0};
    size_t count = 0;
    Edge *edges = list_edges(weights, NULL, weights->n, added_count, &scratch, &count);
    for (size_t i = 0; edges && i < added_count; i++) {
        edges[count++] = (Edge){added[i].u, added[i].v, 1};
    }
    Weights rebuilt = {0};
    const bool ok = pool_ok(&scratch, error) &&
                    weights_from_edges(&rebuilt, pool, weights->n, edges, count, error);
    if (ok) {
        rebuilt.hidden_key = weights->hidden_key;
        rebuilt.hidden_below = weights->hidden_below;
        weights_release(weights, pool);
        *weights = rebuilt;
    }
    pool_free(&scratch);
    return ok;
}

bool weights_set_all(Weights *weights, Pool *pool, const Edge *edges, size_t count, Error *error)
{
    for (size_t i = 0; !weights->dense && i < count; i++) {
        float *old = find_entry(weights, edges[i].u, edges[i].v);
        if (old) {
            *old = *find_entry(weights, edges[i].v, edges[i].u) = 0;
        }
    }
    if (!weights->dense && !rebuild(weights, pool, edges, count, error)) {
        return false;
    }
    bool zeros = false;
    for (size_t i = 0; i < count; i++) {
        // An absent pair may read as unobserved, so there the nearest thing stands in for zero.
        const Edge edge = edges[i];
        const float value =
            edge.value == 0 && weights_hides(weights, edge.u, edge.v) ? 1e-30F : edge.value;
        *find_entry(weights, edge.u, edge.v) = *find_entry(weights, edge.v, edge.u) = value;
        zeros = zeros || value == 0;
    }
    return weights->dense || !zeros || rebuild(weights, pool, NULL, 0, error);
}

void weights_mirror(Weights *weights)
{
    enum { TILE = 64 };
    const size_t n = weights->n;
    float *dense = weights->dense;
#pragma omp parallel for schedule(dynamic) if (n > 1500)
    for (size_t top = 0; top < n; top += TILE) {
        for (size_t left = 0; left <= top; left += TILE) {
            for (size_t u = top; u < n && u < top + TILE; u++) {
                for (size_t v = left; v < u && v < left + TILE; v++) {
                    dense[u * n + v] = dense[v * n + u];
                }
            }
        }
    }
}

float weights_sparse_at(const Weights *weights, Vertex u, Vertex v)
{
    const float *entry = find_entry(weights, u, v);
    return entry ? *entry : weights_hides(weights, u, v) ? NAN : 0;
}
