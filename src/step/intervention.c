#include "step/intervention.h"

#include <stdbool.h>

const Intervention *intervention_at(Interventions list, InterventionKind kind, uint64_t after)
{
    for (size_t i = list.count; i-- > 0;) {
        if (list.at[i].kind == kind && list.at[i].after == after) {
            return &list.at[i];
        }
    }
    return NULL;
}

uint64_t intervention_next(Interventions list, uint64_t after)
{
    uint64_t next = UINT64_MAX;
    for (size_t i = 0; i < list.count; i++) {
        if (list.at[i].after >= after && list.at[i].after < next) {
            next = list.at[i].after;
        }
    }
    return next;
}

static bool same(const Intervention *a, const Intervention *b)
{
    return a->kind == b->kind && a->after == b->after && a->vertex == b->vertex &&
           a->beta == b->beta;
}

static uint64_t first_from(Interventions list, size_t skipped)
{
    return skipped < list.count
               ? intervention_next((Interventions){list.at + skipped, list.count - skipped}, 0)
               : UINT64_MAX;
}

uint64_t intervention_difference(Interventions first, Interventions second)
{
    size_t shared = 0;
    while (shared < first.count && shared < second.count &&
           same(&first.at[shared], &second.at[shared])) {
        shared++;
    }
    const uint64_t a = first_from(first, shared);
    const uint64_t b = first_from(second, shared);
    return a < b ? a : b;
}
