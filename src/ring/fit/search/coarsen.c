#include "ring/fit/search/coarsen.h"

#include <math.h>

#include "ring/fit/search/relocate.h"

// Shared neighbours are counted only in rows up to this long; longer ones have weight enough.
enum { SHORT_ROW = 48, SMOOTHING_PASSES = 2 };

static float present(float weight)
{
    return weight > 0 ? weight : 0;
}

// A pair that shares neighbours is less likely to be a stray long edge. `marked` holds u's row.
static float closeness(const Weights *weights, const float *marked, Vertex v)
{
    const Row row = weights_row(weights, v);
    float shared = 0;
    for (size_t i = 0; row.count <= SHORT_ROW && i < row.count; i++) {
        const float other = marked[row_column(row, i)];
        shared += row.values[i] < other ? present(row.values[i]) : other;
    }
    return marked[v] + shared / 2;
}

// A vertex whose closest neighbours are all taken joins one of them, sooner than a distant free
// one.
static Vertex choose_mate(const Weights *weights, const Vertex *group, const Vertex *sizes,
                          float *marked, Vertex u, uint64_t salt)
{
    const Row row = weights_row(weights, u);
    for (size_t i = 0; i < row.count; i++) {
        marked[row_column(row, i)] = present(row.values[i]);
    }
    Vertex best = NO_VERTEX;
    float most = 0;
    for (size_t i = 0; i < row.count; i++) {
        const Vertex v = row_column(row, i);
        const float size = group[v] == NO_VERTEX ? 1 : (float)sizes[group[v]];
        const float tie = 1 + 0x1p-16F * (float)(pair_hash(salt, u, v) & 255);
        const float value =
            (row.count <= SHORT_ROW ? closeness(weights, marked, v) : marked[v]) / size * tie;
        best = value > most ? v : best;
        most = fmaxf(most, value);
    }
    for (size_t i = 0; i < row.count; i++) {
        marked[row_column(row, i)] = 0;
    }
    return best;
}

static size_t match(const Weights *weights, const Vertex *order, Vertex *group, Vertex *sizes,
                    float *marked)
{
    size_t count = 0;
    for (size_t v = 0; v < weights->n; v++) {
        group[v] = NO_VERTEX;
    }
    Vertex lonely =
        NO_VERTEX; // vertices with no neighbour are paired, so that their number falls too
    for (size_t i = 0; i < weights->n; i++) {
        const Vertex u = order ? order[i] : (Vertex)i;
        if (group[u] != NO_VERTEX) {
            continue;
        }
        Vertex mate = choose_mate(weights, group, sizes, marked, u, order ? order[0] : 0);
        if (mate == NO_VERTEX) {
            mate = lonely == NO_VERTEX ? u : lonely;
            lonely = lonely == NO_VERTEX ? u : NO_VERTEX;
        }
        if (group[mate] == NO_VERTEX) {
            group[mate] = (Vertex)count;
            sizes[count++] = 1;
        }
        group[u] = group[mate];
        sizes[group[u]]++;
    }
    return count;
}

static bool merge_pairs(Coarsening *coarse, Pool *pool, const Weights *weights, const Vertex *order,
                        Error *error)
{
    const size_t n = weights->n;
    Pool scratch = {0};
    coarse->group = POOL_ARRAY(pool, n, Vertex);
    Vertex *sizes = POOL_ARRAY(&scratch, n, Vertex);
    float *marked = POOL_ARRAY(&scratch, n, float);
    Edge *edges = POOL_ARRAY(&scratch, weights_entries(weights) / 2 + 1, Edge);
    bool ok = pool_ok(pool, error) && pool_ok(&scratch, error);
    const size_t groups = ok ? match(weights, order, coarse->group, sizes, marked) : 0;
    size_t count = 0;
    for (Vertex u = 0; ok && u < n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = 0; i < row.count && row_column(row, i) < u; i++) {
            edges[count++] =
                (Edge){coarse->group[u], coarse->group[row_column(row, i)], present(row.values[i])};
        }
    }
    ok = ok && weights_from_edges(&coarse->weights, pool, groups, edges, count, error);
    pool_free(&scratch);
    return ok;
}

bool coarsen(Coarsening *coarse, Pool *pool, const Weights *weights, const Vertex *order,
             Error *error)
{
    Pool scratch = {0};
    Coarsening half;
    const bool ok = merge_pairs(&half, &scratch, weights, order, error) &&
                    merge_pairs(coarse, pool, &half.weights, NULL, error);
    for (size_t v = 0; ok && v < weights->n; v++) {
        half.group[v] = coarse->group[half.group[v]];
    }
    coarse->group = ok ? POOL_COPY(pool, half.group, weights->n, Vertex) : NULL;
    pool_free(&scratch);
    return ok && pool_ok(pool, error);
}

// Neighbours count as the groups' model would have them count at their distance.
static double smoothed_place(const Arrangement *groups, Row row, const double *places, double own)
{
    const double turn = (double)groups->n;
    const float *gain = groups->score.gain;
    double sum = 0;
    double weight = 1;
    for (size_t i = 0; i < row.count && groups->reach > 0; i++) {
        double ahead = places[row_column(row, i)] - own;
        ahead -= groups->shape == SHAPE_RING ? turn * round(ahead / turn) : 0;
        const size_t lag = (size_t)fmax(1, round(fabs(ahead)));
        const double share =
            lag <= groups->reach
                ? present(row.values[i]) * fmin(1, (groups->mean[lag] - groups->far_mean) *
                                                       gain[lag] / (groups->mean[1] * gain[1]) * 4)
                : 0;
        sum += fmax(share, 0) * ahead;
        weight += fmax(share, 0);
    }
    return own + sum / weight;
}

bool coarsen_undo(const Coarsening *coarse, const Arrangement *groups, Arrangement *arrangement)
{
    const size_t n = arrangement->n;
    Pool scratch = {0};
    double *places = POOL_ARRAY(&scratch, (SMOOTHING_PASSES + 1) * n, double);
    if (!places) {
        return false;
    }
    for (size_t v = 0; v < n; v++) {
        places[v] = groups->position[coarse->group[v]];
    }
    for (size_t pass = 0; pass < SMOOTHING_PASSES; pass++, places += n) {
#pragma omp parallel for schedule(static) if (n > 10000)
        for (size_t v = 0; v < n; v++) {
            places[n + v] = smoothed_place(
                groups, weights_row(&arrangement->affinity->weights, (Vertex)v), places, places[v]);
        }
    }
    const bool ok = relocate_by_keys(arrangement, places);
    pool_free(&scratch);
    return ok;
}
