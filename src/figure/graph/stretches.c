#include "figure/graph/stretches.h"

#include <stdlib.h>

// Of a failure with more missed edges, the first part of the ring stands for the rest.
enum { MOST_SCANNED = 50000 };

// Red edges come in the order of the ring, each from its earlier end.
static size_t gather_runs(const Difference *difference, const Answer *truth, Stretch *runs)
{
    const size_t n = truth->n;
    size_t count = 0;
    for (size_t i = 0; i < difference->missed && i < MOST_SCANNED; i++) {
        const size_t from = truth->position[difference->red[i].u];
        const size_t end = from + places_ahead(from, truth->position[difference->red[i].v], n) + 1;
        if (count == 0 || from > runs[count - 1].first + runs[count - 1].length + 1) {
            runs[count++] = (Stretch){.first = from};
        }
        Stretch *run = &runs[count - 1];
        run->length = end > run->first + run->length ? end - run->first : run->length;
        run->missed++;
    }
    Stretch *last = &runs[count ? count - 1 : 0];
    if (count > 1 && truth->linked[n - 1] && last->first + last->length + 1 >= n + runs[0].first) {
        const size_t joined = n + runs[0].first + runs[0].length - last->first;
        last->length = joined > last->length ? joined : last->length;
        last->missed += runs[0].missed;
        runs[0] = *last;
        count--;
    }
    return count;
}

static int by_missed(const void *a, const void *b)
{
    const Stretch *first = a;
    const Stretch *second = b;
    if (first->missed != second->missed) {
        return first->missed > second->missed ? -1 : 1;
    }
    // Among equals, a scattered choice shows more of the ring than the first few.
    return rng_mix(first->first) < rng_mix(second->first) ? -1 : first->first != second->first;
}

static int by_place(const void *a, const void *b)
{
    const Stretch *first = a;
    const Stretch *second = b;
    return (first->first > second->first) - (first->first < second->first);
}

// Shows a neighbour on either side, and what fits of a long run, around `place`.
static void keep(Stretches *stretches, Stretch run, size_t place, size_t longest,
                 const Answer *truth)
{
    const size_t n = truth->n;
    for (size_t i = 0; i < stretches->count; i++) {
        if (stretch_holds(&stretches->at[i], place, n)) {
            return;
        }
    }
    const size_t offset = places_ahead(run.first, place, n);
    const bool at_an_end = !truth->linked[n - 1] && (run.first == 0 || run.first + run.length == n);
    const size_t padding = run.length + 2 <= longest && !at_an_end;
    const size_t skipped = offset >= longest ? offset - longest / 2 : 0;
    run.cut = run.length > longest;
    run.first = (run.first + n + skipped - padding) % n;
    run.length = run.cut ? longest : run.length + 2 * padding;
    run.length = run.length < n ? run.length : n;
    stretches->at[stretches->count++] = run;
}

Stretches stretches_choose(const Subject *subject, size_t most, size_t longest, Pool *pool)
{
    enum { MOST_IN_FOCUS = 64 };
    const Viewpoint *viewpoint = &subject->viewpoint;
    const Difference *difference = &subject->snapshot->difference;
    const Answer *truth = &subject->snapshot->instance->truth;
    const bool all = difference->missed <= MOST_SCANNED;
    Stretch *runs = POOL_ARRAY(pool, (all ? difference->missed : MOST_SCANNED) + 1, Stretch);
    const size_t count = runs ? gather_runs(difference, truth, runs) : 0;
    Stretches stretches = {.found = all ? count : 0};

    for (size_t i = 0; i < viewpoint->focus_count && i < MOST_IN_FOCUS; i++) {
        // A long defect goes wrong at its ends, so they come first.
        const size_t index = i % 2 ? viewpoint->focus_count - 1 - i / 2 : i / 2;
        const size_t place = truth->position[viewpoint->focus[index]];
        for (size_t j = 0; j < count && stretches.count < most; j++) {
            if (stretch_holds(&runs[j], place, truth->n)) {
                keep(&stretches, runs[j], place, longest, truth);
            }
        }
    }
    if (stretches.count == 0 && count > 0) {
        qsort(runs, count, sizeof *runs, by_missed);
        for (size_t i = 0; i < count && stretches.count < most; i++) {
            keep(&stretches, runs[i], runs[i].first, longest, truth);
        }
    }
    qsort(stretches.at, stretches.count, sizeof *stretches.at, by_place);
    pool_release(pool, runs);
    return stretches;
}
