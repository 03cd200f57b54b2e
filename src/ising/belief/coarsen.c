#include "ising/belief/coarsen.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#include "ising/model/neighbours.h"

enum { MOST_PASSES = 20 };

static const double LOWERING = 0.8;

void coarsen_weigh(MassGraph *graph, const Problem *problem, const BlockModel *model)
{
    greedy_groups_weigh(graph, problem, model);
    const Weights *edges = &graph->edges;
    for (Vertex v = 0; v < edges->n; v++) {
        for (size_t i = edges->row_start[v]; i < edges->row_start[v + 1]; i++) {
            edges->values[i] *=
                (float)(0.5 / graph->masses[v] + 0.5 / graph->masses[edges->columns[i]]);
        }
    }
    graph->total = 0;
    for (Vertex v = 0; v < edges->n; v++) {
        graph->masses[v] = graph->masses[v] > 0;
        graph->total += graph->masses[v];
    }
}

typedef struct CoarseGroup {
    double mass, pull;
    size_t members;
} CoarseGroup;

// Returns whether the node moved. The last member of a group stays, so that none is lost.
static bool place_node(const MassGraph *graph, Vertex v, Label *labels, CoarseGroup *groups,
                       size_t wanted)
{
    const Label own = labels[v];
    if (own && groups[own].members == 1) {
        return false;
    }
    groups[own].mass -= graph->masses[v];
    groups[own].members--;
    for (size_t r = 0; r <= wanted; r++) {
        groups[r].pull = -graph->masses[v] * groups[r].mass / graph->total;
    }
    const Row row = neighbours_of(&graph->edges, v);
    for (size_t i = 0; i < row.count; i++) {
        groups[labels[row.columns[i]]].pull += row.values[i];
    }
    Label best = own ? own : 1;
    for (Label r = 1; r <= wanted; r++) {
        best = groups[r].pull > groups[best].pull + 1e-9 ? r : best;
    }
    labels[v] = best;
    groups[best].mass += graph->masses[v];
    groups[best].members++;
    return best != own;
}

// Moves nodes among the wanted groups, heaviest first. With `seeded`, the heaviest found them.
static bool place_nodes(const MassGraph *graph, Label *labels, size_t wanted, bool seeded)
{
    const size_t n = graph->edges.n;
    Pool pool = {0};
    size_t *lightest = POOL_ARRAY(&pool, n, size_t);
    CoarseGroup *groups = POOL_ARRAY(&pool, wanted + 1, CoarseGroup);
    const bool ok = !pool.failed;
    if (ok) {
        gsl_sort_index(lightest, graph->masses, 1, n);
    }
    for (size_t rank = 0; ok && rank < n; rank++) {
        const size_t v = lightest[n - 1 - rank];
        labels[v] = !seeded ? labels[v] : rank < wanted ? (Label)rank + 1 : 0;
        groups[labels[v]].mass += graph->masses[v];
        groups[labels[v]].members++;
    }
    bool moved = ok;
    for (size_t pass = 0; moved && pass < MOST_PASSES; pass++) {
        moved = false;
        for (size_t rank = n; rank-- > 0;) {
            moved |= place_node(graph, (Vertex)lightest[rank], labels, groups, wanted);
        }
    }
    pool_free(&pool);
    return ok;
}

// Shares out the clusters of fine groups, and then the fine groups one by one.
static bool share_out(const MassGraph *fine, Partition clusters, size_t wanted, Label *labels)
{
    Pool pool = {0};
    MassGraph graph;
    Label *placed = POOL_ARRAY(&pool, clusters.group_count, Label);
    const bool ok = mass_graph_contract(fine, clusters, &pool, &graph) &&
                    place_nodes(&graph, placed, wanted, true);
    for (size_t r = 0; ok && r < fine->edges.n; r++) {
        labels[r] = placed[clusters.labels[r] - 1];
    }
    pool_free(&pool);
    return ok && place_nodes(fine, labels, wanted, false);
}

// Moves of single groups cannot shift a long boundary, so each level of a hierarchy is tried.
bool coarsen_groups(const MassGraph *graph, Partition fine, size_t wanted, uint64_t seed,
                    Label *into)
{
    const size_t n = fine.group_count;
    Pool pool = {0};
    Rng rng = rng_make(seed, STREAM_FIT, 1);
    MassGraph groups;
    Label *clusters = louvain_singletons(n, &pool);
    Label *labels = POOL_ARRAY(&pool, n, Label);
    bool ok = mass_graph_contract(graph, fine, &pool, &groups);
    double best = -INFINITY;
    double resolution = (double)n;
    for (size_t count = n, tried = 0; ok && count >= wanted && resolution > 0.1 / graph->total;) {
        if (count != tried) {
            ok = share_out(&groups, (Partition){clusters, count}, wanted, labels);
            const double modularity = mass_graph_modularity(&groups, (Partition){labels, wanted});
            if (ok && modularity > best) {
                best = modularity;
                memcpy(into, labels, n * sizeof *into);
            }
            tried = count;
        }
        resolution *= LOWERING;
        count = louvain_improve(&groups, resolution, clusters, &rng, NULL);
        ok = ok && count > 0;
    }
    pool_free(&pool);
    return ok && isfinite(best);
}
