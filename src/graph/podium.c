#include "graph/podium.h"

#include <stdlib.h>

static bool beats(const Entrant *a, const Entrant *b)
{
    return a->score > b->score || (a->score == b->score && a->tie > b->tie);
}

Podium podium_make(Pool *pool, size_t capacity)
{
    return (Podium){POOL_ARRAY(pool, capacity, Entrant), 0, capacity};
}

static void replace_weakest(Podium *podium, Entrant entrant)
{
    Entrant *at = podium->at;
    size_t hole = 0;
    for (size_t child = 1; child < podium->count; child = 2 * hole + 1) {
        if (child + 1 < podium->count && beats(&at[child], &at[child + 1])) {
            child++;
        }
        if (!beats(&entrant, &at[child])) {
            break;
        }
        at[hole] = at[child];
        hole = child;
    }
    at[hole] = entrant;
}

void podium_offer(Podium *podium, Entrant entrant)
{
    Entrant *at = podium->at;
    if (podium->count < podium->capacity) {
        size_t hole = podium->count++;
        for (; hole > 0 && beats(&at[(hole - 1) / 2], &entrant); hole = (hole - 1) / 2) {
            at[hole] = at[(hole - 1) / 2];
        }
        at[hole] = entrant;
    } else if (beats(&entrant, &at[0])) {
        replace_weakest(podium, entrant);
    }
}

static int best_first(const void *a, const void *b)
{
    return (int)beats(b, a) - (int)beats(a, b);
}

void entrants_sort(Entrant *entrants, size_t count)
{
    qsort(entrants, count, sizeof *entrants, best_first);
}

void podium_sort(Podium *podium)
{
    entrants_sort(podium->at, podium->count);
}
