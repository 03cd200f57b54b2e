#include "ring/diagnosis/defects.h"

#include <stdlib.h>

#include "graph/disjoint_sets.h"
#include "ring/diagnosis/tangles.h"

// Sums that differ by less than this share of their terms are taken as a tie.
static const double ROUNDING = 1e-12;

// A defect while its edges are gathered.
typedef struct PartialDefect {
    Defect defect;
    Vertex *faults; // the vertices of DEFECT_OTHER
    size_t fault_capacity;
    EdgeList red, blue;
    double terms; // the sum of the sizes of the terms of its score
} PartialDefect;

const char *defect_kind_name(DefectKind kind)
{
    static const char *const names[] = {
        [DEFECT_SWAP] = "swap",
        [DEFECT_REVERSAL] = "reversal",
        [DEFECT_DISPLACED_VERTEX] = "displaced-vertex",
        [DEFECT_MOVED_SEGMENT] = "moved-segment",
        [DEFECT_OTHER] = "other",
    };
    return names[kind];
}

static void add_score(PartialDefect *partial, double change)
{
    partial->defect.score_change += change;
    partial->terms += fabs(change);
}

static void add_fault(PartialDefect *partial, Pool *pool, Vertex v)
{
    if (POOL_RESERVE(pool, partial->faults, partial->fault_capacity,
                     partial->defect.vertex_count + 1)) {
        partial->faults[partial->defect.vertex_count++] = v;
        partial->defect.vertices = partial->faults;
    }
}

static int worst_first(const void *a, const void *b)
{
    const Defect *x = a, *y = b;
    if (x->edges.red_count != y->edges.red_count) {
        return x->edges.red_count < y->edges.red_count ? 1 : -1;
    }
    if (x->score_change != y->score_change) {
        return x->score_change > y->score_change ? 1 : -1;
    }
    return (x->vertices[0] > y->vertices[0]) - (x->vertices[0] < y->vertices[0]);
}

static double unless_rounding(double sum, double terms)
{
    return fabs(sum) > ROUNDING * terms ? sum : 0;
}

// Orders can differ in ways that change no edge: those are no defects.
static bool publish(Defects *defects, Pool *pool, const PartialDefect *partials, size_t count)
{
    *defects = (Defects){.at = POOL_ARRAY(pool, count + 1, Defect)};
    if (pool->failed) {
        return false;
    }
    double terms = 0;
    for (size_t i = 0; i < count; i++) {
        Defect defect = partials[i].defect;
        defect.edges = edge_change_of(partials[i].red, partials[i].blue);
        defects->score_change += defect.score_change;
        terms += partials[i].terms;
        defect.score_change = unless_rounding(defect.score_change, partials[i].terms);
        if (edge_change_count(&defect.edges) > 0) {
            defects->at[defects->count++] = defect;
        }
    }
    defects->score_change = unless_rounding(defects->score_change, terms);
    qsort(defects->at, defects->count, sizeof *defects->at, worst_first);
    return true;
}

static bool moves_either(const Operation *operation, Pair pair)
{
    const Defect *defect = &operation->defect;
    const Cycle *cycle = operation->cycle;
    if (!cycle) {
        return defect->kind == DEFECT_SWAP &&
               (defect->vertices[0] == pair.u || defect->vertices[0] == pair.v ||
                defect->vertices[1] == pair.u || defect->vertices[1] == pair.v);
    }
    const size_t first = cycle->position[defect->vertices[0]];
    return places_ahead(first, cycle->position[pair.u], cycle->size) < defect->vertex_count ||
           places_ahead(first, cycle->position[pair.v], cycle->size) < defect->vertex_count;
}

// Which operation parts the vertex at `place` from the one `lag` places on. Where several cut
// between them, it is one that moves either vertex, and of those the largest.
static uint32_t responsible(const Operations *operations, const Cycle *cycle, size_t place,
                            size_t lag)
{
    const Pair pair = {cycle->order[place], cycle->order[place + lag]};
    uint32_t best = JOIN_SHARED;
    size_t best_claim = 0;
    for (size_t i = 0; i < lag; i++) {
        uint32_t owner = cycle->owner[(place + i) % cycle->size];
        if (owner == JOIN_SHARED) {
            continue;
        }
        const uint32_t twin = operations->at[owner].twin;
        if (twin != JOIN_SHARED && !moves_either(&operations->at[owner], pair) &&
            moves_either(&operations->at[twin], pair)) {
            owner = twin;
        }
        const Operation *operation = &operations->at[owner];
        const size_t claim =
            1 + moves_either(operation, pair) * cycle->size + operation->defect.vertex_count;
        if (claim > best_claim) {
            best = owner;
            best_claim = claim;
        }
    }
    return best;
}

// Visits the pairs of one order that stand further apart in the other.
static void gather_parted(PartialDefect *partials, Pool *pool, const Scoring *scoring,
                          const Operations *operations, bool from_truth)
{
    const Band *band = &scoring->band;
    const Cycle *cycle = from_truth ? &operations->truth : &operations->answer;
    const Cycle *other = from_truth ? &operations->answer : &operations->truth;
    const size_t n = operations->n, span = band->reach > band->k ? band->reach : band->k;
    for (size_t place = 0; place < n; place++) {
        bool cut = false;
        for (size_t lag = 1; lag <= span && (band->shape == SHAPE_RING || place + lag < n); lag++) {
            cut = cut || cycle->owner[place + lag - 1 - (place + lag > n) * n] != JOIN_SHARED;
            const Vertex u = cycle->order[place], v = cycle->order[place + lag];
            const size_t apart =
                cut ? places_apart(other->position[u], other->position[v], other->size, band->shape)
                    : lag;
            if (apart <= lag) {
                continue;
            }
            PartialDefect *partial = &partials[responsible(operations, cycle, place, lag)];
            const double weight = band_lag_weight(band, lag) - band_lag_weight(band, apart);
            if (weight != 0) {
                add_score(partial, (from_truth ? -weight : weight) * score_pair(scoring, u, v));
            }
            if (lag <= band->k && apart > band->k) {
                edge_list_add(from_truth ? &partial->red : &partial->blue, pool, (Edge){u, v, 1});
            }
        }
    }
}

static void list_faults(PartialDefect *partials, Pool *pool, const Operations *operations)
{
    const Cycle *truth = &operations->truth;
    for (size_t place = 0; place < operations->n; place++) {
        const uint32_t owners[2] = {truth->owner[place_before(place, truth->size)],
                                    truth->owner[place]};
        for (size_t i = owners[0] == owners[1]; i < 2; i++) {
            if (owners[i] != JOIN_SHARED && partials[owners[i]].defect.kind == DEFECT_OTHER) {
                add_fault(&partials[owners[i]], pool, truth->order[place]);
            }
        }
    }
}

bool defects_of_order(Defects *defects, Pool *pool, const Scoring *scoring, const Answer *truth,
                      const Answer *answer)
{
    Operations operations;
    if (!operations_find(&operations, pool, &scoring->band, truth, answer)) {
        return false;
    }
    operations_gather_tangles(&operations, scoring->band.k);
    PartialDefect *partials = POOL_ARRAY(pool, operations.count + 1, PartialDefect);
    if (pool->failed) {
        return false;
    }
    for (size_t i = 0; i < operations.count; i++) {
        partials[i].defect = operations.at[i].defect;
    }
    list_faults(partials, pool, &operations);
    gather_parted(partials, pool, scoring, &operations, true);
    gather_parted(partials, pool, scoring, &operations, false);
    const bool ok = publish(defects, pool, partials, operations.count);
    pool_release(pool, partials);
    return ok;
}

bool defects_of_difference(Defects *defects, Pool *pool, const Scoring *scoring,
                           const Answer *truth, const Difference *difference)
{
    const EdgeChange edges = {difference->red, difference->blue, difference->missed,
                              difference->spurious};
    const size_t edge_count = edge_change_count(&edges);
    Vertex *sets = sets_make(pool, truth->n);
    size_t *numbers =
        POOL_ARRAY(pool, truth->n, size_t); // 1 where touched; then a root's partial + 2
    if (pool->failed) {
        return false;
    }
    for (size_t i = 0; i < edge_count; i++) {
        const Edge edge = edge_change_at(&edges, i);
        numbers[edge.u] = numbers[edge.v] = 1;
        sets_unite(sets, edge.u, edge.v);
    }
    size_t count = 0;
    for (Vertex v = 0; v < truth->n; v++) {
        numbers[v] += numbers[v] && sets[v] == v ? ++count : 0;
    }
    PartialDefect *partials = POOL_ARRAY(pool, count + 1, PartialDefect);
    for (size_t place = 0; partials && place < truth->n; place++) {
        const Vertex v = truth->order[place];
        if (numbers[v]) {
            PartialDefect *partial = &partials[numbers[sets_root(sets, v)] - 2];
            partial->defect.kind = DEFECT_OTHER;
            add_fault(partial, pool, v);
        }
    }
    for (size_t i = 0; partials && i < edge_count; i++) {
        const Edge edge = edge_change_at(&edges, i);
        const bool red = i < difference->missed;
        PartialDefect *partial = &partials[numbers[sets_root(sets, edge.u)] - 2];
        edge_list_add(red ? &partial->red : &partial->blue, pool, edge);
        add_score(partial, (red ? -edge.value : edge.value) * score_pair(scoring, edge.u, edge.v));
    }
    const bool ok = partials && publish(defects, pool, partials, count);
    pool_release(pool, partials);
    pool_release(pool, numbers);
    pool_release(pool, sets);
    return ok;
}
