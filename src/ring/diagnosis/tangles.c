#include "ring/diagnosis/tangles.h"

#include "graph/disjoint_sets.h"

// The vertex that closes a line must not tie faults at its two ends together.
static Pair real_ends(const Operations *operations, const Cycle *cycle, size_t join)
{
    const Vertex u = cycle->order[join], v = cycle->order[join + 1];
    return (Pair){u < operations->n ? u : v, v < operations->n ? v : u};
}

static void claim_the_rest(Operations *operations, const Cycle *const cycles[2])
{
    const size_t size = cycles[0]->size;
    Vertex *sets = sets_make(operations->pool, size);
    uint32_t *numbers = POOL_ARRAY(operations->pool, size, uint32_t); // by root: its owner, plus 1
    for (size_t i = 0; !operations->pool->failed && i < 2 * size; i++) {
        const Cycle *cycle = cycles[i % 2];
        if (cycle->owner[i / 2] == JOIN_UNCLAIMED) {
            const Pair ends = real_ends(operations, cycle, i / 2);
            sets_unite(sets, ends.u, ends.v);
        }
    }
    for (size_t i = 0; !operations->pool->failed && i < 2 * size; i++) {
        const Cycle *cycle = cycles[i % 2];
        if (cycle->owner[i / 2] == JOIN_UNCLAIMED) {
            uint32_t *number = &numbers[sets_root(sets, real_ends(operations, cycle, i / 2).u)];
            if (*number == 0) {
                *number = operations_add(operations, (Defect){.kind = DEFECT_OTHER}, NULL) + 1;
            }
            cycle->owner[i / 2] = *number - 1;
        }
    }
    pool_release(operations->pool, sets);
    pool_release(operations->pool, numbers);
}

static void meet(Operations *operations, Vertex *sets, uint32_t one, uint32_t other, size_t k)
{
    Defect *a = &operations->at[one].defect, *b = &operations->at[other].defect;
    const bool tangled = a->kind == DEFECT_OTHER || b->kind == DEFECT_OTHER;
    if (tangled && a->vertex_count + b->vertex_count <= 4 * k) {
        sets_unite(sets, one, other);
        operations->at[one] = operations->at[other] =
            (Operation){{.kind = DEFECT_OTHER}, NULL, JOIN_SHARED};
    }
}

// Visits each pair of successive faults that one edge can span. Without `sets` it only marks them.
static void visit_neighbours(Operations *operations, const Cycle *cycle, Vertex *sets, size_t k)
{
    const bool ring = cycle->size == operations->n;
    uint32_t previous = JOIN_SHARED;
    size_t since = 0;
    for (size_t place = 0; place < cycle->size + (ring ? k : 0); place++, since++) {
        const uint32_t owner = cycle->owner[place_wrap(place, cycle->size)];
        if (owner == JOIN_SHARED) {
            continue;
        }
        if (previous != JOIN_SHARED && previous != owner && since < k) {
            if (sets) {
                meet(operations, sets, previous, owner, k);
            } else {
                operations->at[previous].defect.crowded = operations->at[owner].defect.crowded =
                    true;
            }
        }
        previous = owner;
        since = 0;
    }
}

void operations_gather_tangles(Operations *operations, size_t k)
{
    const Cycle *const cycles[2] = {&operations->truth, &operations->answer};
    claim_the_rest(operations, cycles);
    Vertex *sets = sets_make(operations->pool, operations->count);
    if (operations->pool->failed) {
        return;
    }
    // The second round takes in what has come to touch a tangle through the first.
    for (size_t i = 0; i < 4; i++) {
        visit_neighbours(operations, cycles[i % 2], sets, k);
    }
    for (size_t i = 0; i < 2; i++) {
        for (size_t place = 0; place < cycles[i]->size; place++) {
            uint32_t *owner = &cycles[i]->owner[place];
            *owner = *owner == JOIN_SHARED ? JOIN_SHARED : sets_root(sets, *owner);
        }
        visit_neighbours(operations, cycles[i], NULL, k);
    }
}
