#include "graph/difference.h"

#include <math.h>

#include "graph/edge_list.h"
#include "graph/places.h"

typedef struct EdgeCount {
    Pool *pool; // NULL to count only
    EdgeList found;
} EdgeCount;

static void add(EdgeCount *list, Vertex u, Vertex v, float value)
{
    if (!list->pool) {
        list->found.count++;
    } else {
        edge_list_add(&list->found, list->pool, (Edge){u, v, value});
    }
}

static bool are_linked(const Answer *answer, size_t p, size_t q)
{
    return (q == place_wrap(p + 1, answer->n) && answer->linked[p]) ||
           (p == place_wrap(q + 1, answer->n) && answer->linked[q]);
}

// Lists the edges of one order that the other lacks, and returns how many edges the first has.
// The screen asks after every move, so places where the two run alike cost one look each.
static size_t list_lacking(const Answer *from, const Answer *in, size_t k, bool placed_only,
                           EdgeCount *list)
{
    enum { LOOK_AHEAD = 24 };
    const size_t n = from->n;
    size_t total = 0;
    size_t joined = 0; // `from` is linked from the current place up to this one
    size_t agreed = 0; // and `in` runs alike up to this one
    for (size_t place = 0; place < n; place++) {
        __builtin_prefetch(
            &in->position[from->order[place + LOOK_AHEAD < n ? place + LOOK_AHEAD : place]]);
        joined = joined > place ? joined : place;
        while (joined < place + k && from->linked[place_wrap(joined, n)]) {
            joined++;
        }
        total += joined - place;
        agreed = agreed > place ? agreed : place;
        const Vertex u = from->order[place];
        if (agreed == joined || (placed_only && !answer_is_placed(in, in->position[u]))) {
            continue;
        }
        while (agreed < joined &&
               are_linked(in, in->position[from->order[place_wrap(agreed, n)]],
                          in->position[from->order[place_wrap(agreed + 1, n)]])) {
            agreed++;
        }
        for (size_t other = agreed + 1; other <= joined; other++) {
            const Vertex v = from->order[place_wrap(other, n)];
            if (!answer_joins(in, k, u, v) &&
                (!placed_only || answer_is_placed(in, in->position[v]))) {
                add(list, u, v, 1);
            }
        }
    }
    return total;
}

// Returns how many planted edges there are. `found` has room for k values at each true place.
static size_t compare_edges(const Answer *truth, const Answer *answer, size_t k, float *found,
                            EdgeCount *red, EdgeCount *blue)
{
    const size_t n = truth->n;
    for (size_t i = 0; i < answer->edge_count; i++) {
        const Edge edge = answer->edges[i];
        if (!answer_joins(truth, k, edge.u, edge.v)) {
            add(blue, edge.u, edge.v, edge.value);
            continue;
        }
        const size_t p = truth->position[edge.u];
        const size_t q = truth->position[edge.v];
        const size_t lag = places_ahead(p, q, n);
        const bool forward = lag <= answer_reach(truth, p, k);
        found[forward ? p * k + lag - 1 : q * k + (n - lag) - 1] = edge.value;
    }
    size_t total = 0;
    for (size_t place = 0; place < n; place++) {
        const size_t reach = answer_reach(truth, place, k);
        total += reach;
        for (size_t lag = 1; lag <= reach; lag++) {
            const float lacking = 1 - found[place * k + lag - 1];
            if (lacking > 0) {
                add(red, truth->order[place], truth->order[place_wrap(place + lag, n)], lacking);
            }
        }
    }
    return total;
}

// Two sides need only the sign of an inner product, which matters: the screen asks at every frame.
static const Label *match_groups(const Answer *truth, const Answer *answer, Pool *pool)
{
    if (truth->sides && answer->sides) {
        static const Label counterparts[2][3] = {{0, 1, 2}, {0, 2, 1}};
        int64_t overlap = 0;
        for (size_t v = 0; v < truth->n; v++) {
            overlap += truth->sides[v] * answer->sides[v];
        }
        return counterparts[overlap < 0];
    }
    Pool scratch = {0};
    const Partition wanted = answer_partition(truth, &scratch);
    const Partition found = answer_partition(answer, &scratch);
    pool->failed |= scratch.failed;
    const Label *counterpart = pool->failed ? NULL : partition_match(wanted, found, truth->n, pool);
    pool_free(&scratch);
    return counterpart;
}

static bool compare_labels(Difference *difference, Pool *pool, const Answer *truth,
                           const Answer *answer, DifferenceDetail detail)
{
    const Label *counterpart = match_groups(truth, answer, pool);
    if (detail != DIFFERENCE_COUNTS) {
        difference->misplaced = POOL_ARRAY(pool, truth->n, Vertex);
        difference->counterpart = counterpart;
    }
    size_t right = 0;
    for (Vertex v = 0; counterpart && v < truth->n; v++) {
        const Label wanted = answer_label(truth, v);
        const Label found = answer_label(answer, v);
        const bool agrees = (found != 0) & (found == counterpart[wanted]);
        difference->total += wanted != 0;
        right += agrees;
        if (!agrees && wanted && (found || detail != DIFFERENCE_SO_FAR)) {
            if (difference->misplaced) {
                difference->misplaced[difference->missed] = v;
            }
            difference->missed++;
        }
    }
    difference->exact = right == difference->total;
    return !pool->failed;
}

double difference_rand_index(const Answer *truth, const Answer *answer)
{
    Pool scratch = {0};
    const Partition wanted = answer_partition(truth, &scratch);
    const Partition found = answer_partition(answer, &scratch);
    const double index = scratch.failed ? NAN : partition_rand_index(wanted, found, truth->n);
    pool_free(&scratch);
    return index;
}

bool difference_find(Difference *difference, Pool *pool, const Answer *truth, const Answer *answer,
                     size_t k, DifferenceDetail detail)
{
    *difference = (Difference){0};
    if (answer->kind == ANSWER_LABELS) {
        return compare_labels(difference, pool, truth, answer, detail);
    }
    EdgeCount red = {.pool = detail == DIFFERENCE_COUNTS ? NULL : pool};
    Pool blue_pool = {0}; // each thread needs its own
    EdgeCount blue = {.pool = detail == DIFFERENCE_COUNTS ? NULL : &blue_pool};
    const bool so_far = detail == DIFFERENCE_SO_FAR;
    size_t edge_count = answer->edge_count;
    if (answer->kind == ANSWER_ORDER) {
#pragma omp parallel sections if (truth->n > 100000)
        {
#pragma omp section
            difference->total = list_lacking(truth, answer, k, so_far, &red);
#pragma omp section
            edge_count = list_lacking(answer, truth, k, false, &blue);
        }
    } else {
        float *found = POOL_ARRAY(pool, truth->n * k, float);
        if (found) {
            difference->total = compare_edges(truth, answer, k, found, &red, &blue);
        }
        pool_release(pool, found);
        red.found.count = so_far && edge_count == 0 ? 0 : red.found.count;
    }
    difference->red = red.found.edges;
    difference->blue =
        blue.found.edges ? POOL_COPY(pool, blue.found.edges, blue.found.count, Edge) : NULL;
    pool->failed = pool->failed || blue_pool.failed;
    pool_free(&blue_pool);
    difference->missed = red.found.count;
    difference->spurious = blue.found.count;
    difference->exact =
        red.found.count == 0 && blue.found.count == 0 && edge_count == difference->total;
    return !pool->failed;
}

bool difference_count(Difference *difference, const Answer *truth, const Answer *answer, size_t k)
{
    Pool scratch = {0};
    const bool ok = difference_find(difference, &scratch, truth, answer, k, DIFFERENCE_COUNTS);
    pool_free(&scratch);
    return ok;
}
