#include "ring/structure/hops.h"

#include <string.h>

#include "graph/edge_list.h"

// Half of a large world lies this many times further off than half of a random graph does.
static const double LARGE_WORLD = 1.7;

// Those of the nearest pairs that are at least half as heavy as adjacent ones usually are.
static bool make_graph(Weights *graph, const Contrast *contrast, const Nearest *nearest, Pool *pool)
{
    const Weights *weights = contrast->weights;
    EdgeList list = {0};
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = 0; i < row.count; i++) {
            const Vertex v = row_column(row, i);
            if (nearest_holds(nearest, u, row.values[i]) &&
                contrast_of(contrast, u, v, row.values[i]) > contrast->profile[1] / 2) {
                edge_list_add(&list, pool, (Edge){u, v, 1});
            }
        }
    }
    Error error;
    pool->failed |= !weights_from_edges(graph, pool, weights->n, list.edges, list.count, &error);
    return !pool->failed;
}

// Returns how many vertices it reached. They stand in `queue`, nearest first.
static size_t search_breadth_first(const Weights *graph, Vertex start, Vertex *hops, Vertex *queue)
{
    memset(hops, 0xff, graph->n * sizeof *hops);
    hops[start] = 0;
    queue[0] = start;
    size_t tail = 1;
    for (size_t head = 0; head < tail; head++) {
        const Row row = weights_row(graph, queue[head]);
        for (size_t i = 0; i < row.count; i++) {
            const Vertex v = row_column(row, i);
            if (hops[v] == NO_VERTEX) {
                hops[v] = hops[queue[head]] + 1;
                queue[tail++] = v;
            }
        }
    }
    return tail;
}

// The vertices as far off as the one at some place in the queue.
typedef struct Shell {
    size_t first, end;
} Shell;

static Shell shell_at(const Vertex *hops, const Vertex *queue, size_t reached, size_t place)
{
    Shell shell = {place, place};
    while (shell.first > 0 && hops[queue[shell.first - 1]] == hops[queue[place]]) {
        shell.first--;
    }
    while (shell.end < reached && hops[queue[shell.end]] == hops[queue[place]]) {
        shell.end++;
    }
    return shell;
}

// The radius of the ball of `size` vertices, with the outer shell counted in part.
static double radius_of(const Vertex *hops, const Vertex *queue, size_t reached, size_t size)
{
    const Shell shell = shell_at(hops, queue, reached, size);
    return hops[queue[size]] - 0.5 +
           (double)(size - shell.first) / (double)(shell.end - shell.first);
}

static double evenness_of(const Vertex *hops, const Vertex *queue, size_t reached)
{
    double thinnest = INFINITY, thickest = 0;
    for (size_t place = reached / 4; place <= 3 * reached / 4;) {
        const Shell shell = shell_at(hops, queue, reached, place);
        thinnest = fmin(thinnest, (double)(shell.end - shell.first));
        thickest = fmax(thickest, (double)(shell.end - shell.first));
        place = shell.end;
    }
    return thinnest / thickest;
}

BallGrowth hops_measure(double *hops, const Vertex *vertices, size_t count, double steepest,
                        const Contrast *contrast, const Nearest *nearest, Pool *scratch)
{
    enum { FIRST_LOOK = 8 };
    const size_t n = contrast->weights->n;
    Vertex *from = POOL_ARRAY(scratch, n, Vertex), *queue = POOL_ARRAY(scratch, n, Vertex);
    Weights graph;
    if (!make_graph(&graph, contrast, nearest, scratch)) {
        return (BallGrowth){0};
    }
    const double random_radius =
        log((double)n / 2) / log(fmax(2, (double)weights_entries(&graph) / (double)n));
    double inner = 0, outer = 0, evenness = 0, joined = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t reached = search_breadth_first(&graph, vertices[i], from, queue);
        for (size_t j = 0; j < i; j++) {
            hops[i * count + j] = from[vertices[j]] == NO_VERTEX ? NAN : (double)from[vertices[j]];
        }
        if (4 * reached > 3 * n) {
            joined++;
            inner += radius_of(from, queue, reached, reached / 8);
            outer += radius_of(from, queue, reached, reached / 2);
            evenness += evenness_of(from, queue, reached);
        }
        if (i >= FIRST_LOOK &&
            (2 * joined < (double)i || outer < LARGE_WORLD * random_radius * joined ||
             log(4) / log(outer / inner) > steepest)) {
            return (BallGrowth){0};
        }
    }
    return inner > 0 ? (BallGrowth){log(4) / log(outer / inner), evenness / joined}
                     : (BallGrowth){0};
}
