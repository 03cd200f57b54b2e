#include "ising/belief/louvain.h"

#include <gsl/gsl_randist.h>
#include <math.h>

#include "graph/places.h"
#include "ising/model/neighbours.h"

// On a graph without groups, nodes would go on moving long after it has ceased to matter.
enum { VISITS_PER_NODE = 6 };

// Sums of one row's weights by label.
typedef struct LabelSums {
    double *sums; // 0 for a label that is not listed
    Label *listed;
    size_t count;
} LabelSums;

static LabelSums sums_make(size_t labels, Pool *pool)
{
    return (LabelSums){POOL_ARRAY(pool, labels + 1, double), POOL_ARRAY(pool, labels + 1, Label),
                       0};
}

static inline void sums_add_row(LabelSums *sums, Row row, const Label *labels)
{
    size_t count = sums->count;
    for (size_t i = 0; i < row.count; i++) {
        const Label label = labels[row.columns[i]];
        sums->listed[count] = label;
        count += sums->sums[label] == 0;
        sums->sums[label] += row.values[i];
    }
    sums->count = count;
}

Label *louvain_singletons(size_t n, Pool *pool)
{
    Label *labels = POOL_ARRAY(pool, n, Label);
    for (Label v = 0; labels && v < n; v++) {
        labels[v] = v + 1;
    }
    return labels;
}

static Label best_label(LabelSums *sums, const double *masses, double cost, Label own)
{
    Label best = own;
    double best_gain = sums->sums[own] * (1 + 1e-9) - cost * masses[own];
    for (size_t i = 0; i < sums->count; i++) {
        const Label label = sums->listed[i];
        const double gain = sums->sums[label] - cost * masses[label];
        // Rows follow the input's order, which must not settle a tie.
        if (gain > best_gain ||
            (gain == best_gain && best != own && rng_mix(label) < rng_mix(best))) {
            best = label;
            best_gain = gain;
        }
        sums->sums[label] = 0;
    }
    sums->count = 0;
    return best;
}

// Visits the nodes in random order, and again those with a neighbour that has moved away.
static bool move_nodes(const MassGraph *graph, double resolution, Label *labels, Rng *rng,
                       const Progress *progress)
{
    const size_t n = graph->edges.n;
    Pool pool = {0};
    LabelSums sums = sums_make(n, &pool);
    double *masses = POOL_ARRAY(&pool, n + 1, double);
    Vertex *queue = POOL_ARRAY(&pool, n, Vertex);
    bool *settled = POOL_ARRAY(&pool, n, bool);
    const bool ok = !pool.failed;
    size_t waiting = ok ? n : 0;
    for (Vertex v = 0; v < waiting; v++) {
        queue[v] = v;
        masses[labels[v]] += graph->masses[v];
    }
    if (waiting > 1) {
        const gsl_rng source = rng_as_gsl(rng);
        gsl_ran_shuffle(&source, queue, n, sizeof *queue);
    }
    for (size_t visit = 0, head = 0; waiting > 0 && visit < VISITS_PER_NODE * n; visit++) {
        if (visit % 4096 == 0 && progress_cancelled(progress)) {
            break;
        }
        const Vertex v = queue[head];
        head = place_wrap(head + 1, n);
        waiting--;
        settled[v] = true;
        const Row row = neighbours_of(&graph->edges, v);
        const Label own = labels[v];
        sums_add_row(&sums, row, labels);
        masses[own] -= graph->masses[v];
        labels[v] = best_label(&sums, masses, resolution * graph->masses[v] / graph->total, own);
        masses[labels[v]] += graph->masses[v];
        for (size_t i = 0; labels[v] != own && i < row.count; i++) {
            const Vertex u = row.columns[i];
            if (settled[u] && labels[u] != labels[v]) {
                settled[u] = false;
                queue[place_wrap(head + waiting++, n)] = u;
            }
        }
    }
    pool_free(&pool);
    return ok;
}

bool mass_graph_contract(const MassGraph *graph, Partition partition, Pool *pool, MassGraph *groups)
{
    const size_t count = partition.group_count;
    const size_t room =
        (size_t)fmin((double)weights_entries(&graph->edges), (double)count * (double)count);
    *groups = (MassGraph){.edges = {.n = count,
                                    .row_start = POOL_ARRAY(pool, count + 1, size_t),
                                    .columns = POOL_ARRAY(pool, room, Vertex),
                                    .values = POOL_ARRAY(pool, room, float)},
                          .masses = POOL_ARRAY(pool, count, double),
                          .total = graph->total};
    Pool scratch = {0};
    LabelSums sums = sums_make(count, &scratch);
    Vertex *order = POOL_ARRAY(&scratch, graph->edges.n, Vertex);
    size_t *starts = POOL_ARRAY(&scratch, count + 2, size_t);
    const bool ok = !pool->failed && !scratch.failed;
    if (ok) {
        partition_sort(partition, graph->edges.n, order, starts);
    }
    for (size_t group = 0, used = 0; ok && group < count; group++) {
        for (size_t place = starts[group]; place < starts[group + 1]; place++) {
            sums_add_row(&sums, neighbours_of(&graph->edges, order[place]), partition.labels);
            groups->masses[group] += graph->masses[order[place]];
        }
        for (; sums.count > 0; sums.count--) {
            const Label label = sums.listed[sums.count - 1];
            if (label != group + 1) {
                groups->edges.columns[used] = label - 1;
                groups->edges.values[used++] = (float)sums.sums[label];
            }
            sums.sums[label] = 0;
        }
        groups->edges.row_start[group + 1] = used;
    }
    pool_free(&scratch);
    return ok;
}

size_t louvain_improve(const MassGraph *graph, double resolution, Label *labels, Rng *rng,
                       const Progress *progress)
{
    enum { MOST_LEVELS = 24 };
    MassGraph graphs[MOST_LEVELS];
    graphs[0] = *graph;
    Label *levels[MOST_LEVELS] = {labels};
    Pool pool = {0};
    size_t top = 0;
    bool ok = move_nodes(graph, resolution, labels, rng, progress);
    while (ok && top + 1 < MOST_LEVELS) {
        const size_t count =
            partition_close_gaps(levels[top], graphs[top].edges.n, graphs[top].edges.n);
        if (count == graphs[top].edges.n) {
            break;
        }
        levels[top + 1] = louvain_singletons(count, &pool);
        ok = count > 0 &&
             mass_graph_contract(&graphs[top], (Partition){levels[top], count}, &pool,
                                 &graphs[top + 1]) &&
             move_nodes(&graphs[top + 1], resolution, levels[top + 1], rng, progress);
        top++;
    }
    while (ok && top-- > 0) {
        for (size_t v = 0; v < graphs[top].edges.n; v++) {
            levels[top][v] = levels[top + 1][levels[top][v] - 1];
        }
        ok = move_nodes(&graphs[top], resolution, levels[top], rng, progress);
    }
    pool_free(&pool);
    return ok ? partition_close_gaps(labels, graph->edges.n, graph->edges.n) : 0;
}

double mass_graph_modularity(const MassGraph *graph, Partition partition)
{
    Pool pool = {0};
    double *masses = POOL_ARRAY(&pool, partition.group_count + 1, double);
    if (!masses) {
        return NAN;
    }
    double sum = 0;
    for (Vertex v = 0; v < graph->edges.n; v++) {
        const Row row = neighbours_of(&graph->edges, v);
        for (size_t i = 0; i < row.count; i++) {
            sum += partition.labels[row.columns[i]] == partition.labels[v] ? row.values[i] : 0;
        }
        masses[partition.labels[v]] += graph->masses[v];
    }
    for (size_t group = 1; group <= partition.group_count; group++) {
        sum -= masses[group] * masses[group] / graph->total;
    }
    pool_free(&pool);
    return sum / graph->total;
}
