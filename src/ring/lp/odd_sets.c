// Letchford, Reinelt and Theis showed that if any inequality is broken, so is one whose S is a
// cut of the Gomory-Hu tree, with each edge weighing its distance from its nearer bound.
#include "ring/lp/odd_sets.h"

#include <math.h>
#include <string.h>

static const double TINY = 1e-7;
static const double LEAST_BREACH = 1e-4;

#define NONE SIZE_MAX

// Arcs 2i and 2i + 1 are the two directions of one column.
typedef struct Arc {
    size_t to, next, column;
    double capacity, flow;
} Arc;

// Node 0 has no arcs. As the tree's root it gives every component a cut of its own.
typedef struct Network {
    size_t node_count, arc_count;
    size_t *node_of; // for each vertex, or 0
    Vertex *vertex_of;
    size_t *first_arc;
    Arc *arcs;
    size_t *reached_by, *queue; // the latest search
    size_t reached;
    size_t *parent; // the tree
    double *cut;
} Network;

typedef struct Separation {
    OddSets *sets;
    Pool *pool; // of the sets
    Pool scratch;
    const Column *columns;
    const double *degrees;
    size_t column_count, vertex_count;
    bool *holds; // the set being tried
    size_t *members;
} Separation;

static double slack(const Column *column)
{
    return fmin(column->value, column->most - column->value);
}

static bool is_fractional(const Column *column)
{
    return slack(column) > TINY;
}

static bool is_tied(const Column *column)
{
    return column->tied || is_fractional(column);
}

static size_t node_for(Network *net, Vertex v)
{
    if (!net->node_of[v]) {
        net->vertex_of[net->node_count] = v;
        net->first_arc[net->node_count] = net->reached_by[net->node_count] = NONE;
        net->node_of[v] = net->node_count++;
    }
    return net->node_of[v];
}

static bool build(Network *net, Separation *job, bool (*belongs)(const Column *))
{
    Pool *pool = &job->scratch;
    const Column *columns = job->columns;
    const size_t count = job->column_count;
    const size_t vertices = job->vertex_count;
    size_t loose = 0;
    for (size_t j = 0; j < count; j++) {
        loose += belongs(&columns[j]);
    }
    *net = (Network){.node_count = 1,
                     .node_of = POOL_ARRAY(pool, vertices, size_t),
                     .vertex_of = POOL_ARRAY(pool, vertices + 1, Vertex),
                     .first_arc = POOL_ARRAY(pool, vertices + 1, size_t),
                     .arcs = POOL_ARRAY(pool, 2 * loose + 1, Arc),
                     .reached_by = POOL_ARRAY(pool, vertices + 1, size_t),
                     .queue = POOL_ARRAY(pool, vertices + 1, size_t),
                     .parent = POOL_ARRAY(pool, vertices + 1, size_t),
                     .cut = POOL_ARRAY(pool, vertices + 1, double)};
    if (pool->failed) {
        return false;
    }
    net->reached_by[0] = NONE;
    for (size_t j = 0; j < count; j++) {
        if (belongs(&columns[j])) {
            const size_t ends[2] = {node_for(net, columns[j].u), node_for(net, columns[j].v)};
            for (size_t from = 0; from < 2; from++) {
                net->arcs[net->arc_count] =
                    (Arc){ends[1 - from], net->first_arc[ends[from]], j, slack(&columns[j]), 0};
                net->first_arc[ends[from]] = net->arc_count++;
            }
        }
    }
    return true;
}

// Marks the nodes that more flow could reach, stopping at the sink.
static bool reach(Network *net, size_t source, size_t sink)
{
    for (size_t i = 0; i < net->reached; i++) {
        net->reached_by[net->queue[i]] = NONE;
    }
    net->reached_by[source] = 0;
    net->queue[0] = source;
    net->reached = 1;
    for (size_t i = 0; i < net->reached && net->reached_by[sink] == NONE; i++) {
        for (size_t a = net->first_arc[net->queue[i]]; a != NONE; a = net->arcs[a].next) {
            const Arc *arc = &net->arcs[a];
            if (net->reached_by[arc->to] == NONE && arc->capacity - arc->flow > TINY / 2) {
                net->reached_by[arc->to] = a;
                net->queue[net->reached++] = arc->to;
            }
        }
    }
    return net->reached_by[sink] != NONE;
}

// Leaves the source's side of the least cut marked.
static double most_flow(Network *net, size_t source, size_t sink)
{
    Arc *arcs = net->arcs;
    for (size_t a = 0; a < net->arc_count; a++) {
        arcs[a].flow = 0;
    }
    double total = 0;
    while (reach(net, source, sink)) {
        double room = INFINITY;
        for (size_t at = sink; at != source; at = arcs[net->reached_by[at] ^ 1].to) {
            room = fmin(room, arcs[net->reached_by[at]].capacity - arcs[net->reached_by[at]].flow);
        }
        for (size_t at = sink; at != source; at = arcs[net->reached_by[at] ^ 1].to) {
            arcs[net->reached_by[at]].flow += room;
            arcs[net->reached_by[at] ^ 1].flow -= room;
        }
        total += room;
    }
    return total;
}

// Gusfield's method, which needs no contractions.
static void grow_cut_tree(Network *net, Progress *progress)
{
    size_t *parent = net->parent;
    for (size_t source = 1; source < net->node_count && !progress_cancelled(progress); source++) {
        const size_t sink = parent[source];
        const double flow = most_flow(net, source, sink);
        net->cut[source] = flow;
        for (size_t i = 1; i < net->reached; i++) {
            if (parent[net->queue[i]] == sink) {
                parent[net->queue[i]] = source;
            }
        }
        if (net->reached_by[parent[sink]] != NONE) {
            parent[source] = parent[sink];
            parent[sink] = source;
            net->cut[source] = net->cut[sink];
            net->cut[sink] = flow;
        }
    }
}

static void mark_subtree(const Network *net, size_t top, bool *holds)
{
    for (size_t node = 1; node < net->node_count; node++) {
        size_t ancestor = node;
        while (ancestor != 0 && ancestor != top) {
            ancestor = net->parent[ancestor];
        }
        holds[net->vertex_of[node]] = ancestor == top;
    }
}

// F is the leaving edges nearer to their upper bound, with one changed if the sum would be even.
// Fills in the set, except for the degrees' part of its bound, and says whether it is broken.
static bool is_broken(OddSet *set, const Column *columns, size_t count)
{
    double distance = 0;
    double capacity = 0;
    double cheapest = INFINITY;
    size_t changed = NONE;
    for (size_t j = 0; j < count; j++) {
        const Column *column = &columns[j];
        if (set->holds[column->u] != set->holds[column->v]) {
            const double cost = fabs(column->most - 2 * column->value);
            distance += slack(column);
            capacity += 2 * column->value > column->most ? column->most : 0;
            if (cost < cheapest && (size_t)column->most % 2 == 1) {
                cheapest = cost;
                changed = j;
            }
        }
    }
    const bool odd = (size_t)capacity % 2 == 1;
    if (distance + (odd ? 0 : cheapest) > 1 - LEAST_BREACH) {
        return false;
    }
    set->bound = -0.5;
    for (size_t j = 0; j < count; j++) {
        const Column *column = &columns[j];
        const int inside = set->holds[column->u] + set->holds[column->v];
        const bool in_f =
            inside == 1 && (2 * column->value > column->most) != (!odd && j == changed);
        if (inside == 2 || in_f) {
            set->columns[set->column_count++] = j;
            set->bound += in_f ? column->most / 2 : 0;
        }
    }
    return true;
}

static void keep_if_broken(Separation *job, Vertex member)
{
    OddSets *sets = job->sets;
    OddSet set = {.holds = job->holds, .member = member, .columns = job->members};
    if (is_broken(&set, job->columns, job->column_count) &&
        POOL_RESERVE(job->pool, sets->at, sets->capacity, sets->count + 1)) {
        for (Vertex v = 0; v < job->vertex_count; v++) {
            set.size += set.holds[v];
            set.bound += set.holds[v] ? job->degrees[v] / 2 : 0;
        }
        set.holds = POOL_COPY(job->pool, set.holds, job->vertex_count, bool);
        set.columns = POOL_COPY(job->pool, set.columns, set.column_count, size_t);
        sets->at[sets->count++] = set;
    }
}

// Marks state 2i if an alternating walk from `start` can go on from node i by raising an edge,
// and state 2i + 1 if by lowering one.
static void walk_alternately(const Network *net, const Column *columns, size_t start, bool *seen,
                             size_t *queue)
{
    memset(seen, 0, 2 * net->node_count * sizeof *seen);
    size_t count = 0;
    queue[count++] = 2 * start;
    seen[2 * start] = true;
    for (size_t i = 0; i < count; i++) {
        const bool lower = queue[i] % 2;
        for (size_t a = net->first_arc[queue[i] / 2]; a != NONE; a = net->arcs[a].next) {
            const Column *column = &columns[net->arcs[a].column];
            const size_t state = 2 * net->arcs[a].to + !lower;
            if (!seen[state] && (lower ? column->value : column->most - column->value) > TINY) {
                seen[state] = true;
                queue[count++] = state;
            }
        }
    }
}

// Among tied weights a forbidden odd cycle merely moves, and could take thousands of rounds to
// run out of room. So the whole region through which it can move at no cost is tried as a set.
static void try_tied_regions(Separation *job, const Network *fractions)
{
    Network net;
    bool *seen = POOL_ARRAY(&job->scratch, 2 * job->vertex_count + 2, bool);
    size_t *queue = POOL_ARRAY(&job->scratch, 2 * job->vertex_count + 2, size_t);
    bool *tried = POOL_ARRAY(&job->scratch, job->vertex_count, bool);
    if (!build(&net, job, is_tied)) {
        return;
    }
    for (size_t i = 1; i < fractions->node_count; i++) {
        const Vertex start = fractions->vertex_of[i];
        if (tried[start] || fractions->parent[i] != 0) {
            continue;
        }
        walk_alternately(&net, job->columns, net.node_of[start], seen, queue);
        for (Vertex v = 0; v < job->vertex_count; v++) {
            job->holds[v] = seen[2 * net.node_of[v]] && seen[2 * net.node_of[v] + 1];
            tried[v] |= job->holds[v];
        }
        keep_if_broken(job, start);
    }
}

bool odd_sets_find(OddSets *sets, Pool *pool, const Column *columns, size_t column_count,
                   const double *degrees, size_t vertex_count, Progress *progress)
{
    Separation job = {sets, pool, {0}, columns, degrees, column_count, vertex_count, NULL, NULL};
    job.holds = POOL_ARRAY(&job.scratch, vertex_count, bool);
    job.members = POOL_ARRAY(&job.scratch, column_count, size_t);
    Network net;
    if (build(&net, &job, is_fractional)) {
        grow_cut_tree(&net, progress);
        for (size_t top = 1; top < net.node_count && !progress_cancelled(progress); top++) {
            if (net.cut[top] < 1 - LEAST_BREACH) {
                mark_subtree(&net, top, job.holds);
                keep_if_broken(&job, net.vertex_of[top]);
            }
        }
        if (!progress_cancelled(progress)) {
            try_tied_regions(&job, &net);
        }
    }
    const bool ok = !job.scratch.failed && !pool->failed;
    pool_free(&job.scratch);
    return ok;
}
