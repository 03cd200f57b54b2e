#include "ring/diagnosis/runs.h"

#include <stdlib.h>

// Whether the join after `place` is made, and is one of the truth's.
static bool continues(const Answer *truth, const Answer *answer, size_t place)
{
    return answer->linked[place] &&
           answer_joins(truth, 1, answer->order[place], answer->order[(place + 1) % answer->n]);
}

// A run of one could go either way, and then the better fit is the one that was due.
static RunJump jump_after(const Scoring *scoring, const Answer *truth, const Answer *answer,
                          RightRun run)
{
    const size_t n = answer->n, last = (run.first + run.length - 1) % n;
    const Vertex u = answer->order[last], v = answer->order[(last + 1) % n];
    const size_t place = truth->position[u];
    RunJump jump = {.vertices = {u, v},
                    .run_length = run.length,
                    .distance = places_apart(place, truth->position[v], n, scoring->band.shape),
                    .due = NO_VERTEX,
                    .gain = score_gain(scoring, answer, last, v),
                    .due_gain = NAN,
                    .spurious = {u, v, 1}};
    const Vertex beside[2] = {truth->order[place_before(place, n)], truth->order[(place + 1) % n]};
    for (size_t i = 0; i < 2; i++) {
        const double gain = score_gain(scoring, answer, last, beside[i]);
        if (answer_joins(truth, 1, u, beside[i]) &&
            (run.length == 1 || beside[i] != answer->order[place_before(last, n)]) &&
            !(gain <= jump.due_gain)) {
            jump.due = beside[i];
            jump.due_gain = gain;
            jump.due_was_taken = answer->position[beside[i]] < last;
            jump.missed = (Edge){u, beside[i], 1};
        }
    }
    return jump;
}

static int farthest_first(const void *a, const void *b)
{
    const RunJump *x = a, *y = b;
    if (x->distance != y->distance) {
        return x->distance < y->distance ? 1 : -1;
    }
    return (x->vertices[0] > y->vertices[0]) - (x->vertices[0] < y->vertices[0]);
}

bool runs_find(Runs *runs, Pool *pool, const Scoring *scoring, const Answer *truth,
               const Answer *answer)
{
    const size_t n = answer->n;
    size_t breaks = 0, start = 0;
    for (size_t place = n; place-- > 0;) {
        if (!continues(truth, answer, place_before(place, n))) {
            breaks++;
            start = place;
        }
    }
    *runs = (Runs){.at = POOL_ARRAY(pool, breaks + 1, RightRun),
                   .jumps = POOL_ARRAY(pool, breaks + 1, RunJump)};
    if (pool->failed) {
        return false;
    }
    for (size_t done = 0; done < n;) {
        RightRun run = {(start + done) % n, 1};
        while (run.length < n && continues(truth, answer, (run.first + run.length - 1) % n)) {
            run.length++;
        }
        done += run.length;
        if (answer_is_placed(answer, run.first)) {
            runs->at[runs->count++] = run;
            runs->longest = run.length > runs->longest ? run.length : runs->longest;
        }
        if (breaks > 0 && answer->linked[(run.first + run.length - 1) % n]) {
            runs->jumps[runs->jump_count++] = jump_after(scoring, truth, answer, run);
        }
    }
    qsort(runs->jumps, runs->jump_count, sizeof *runs->jumps, farthest_first);
    return true;
}
