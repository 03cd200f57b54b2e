#include "ring/fit/race.h"

#include <gsl/gsl_sf_gamma.h>

#include "ring/fit/model/estimate.h"
#include "ring/grow/grow.h"

// How many rounds each heat gives, and how many rivals go on from it.
static const struct {
    size_t rounds, survivors;
} HEATS[HEAT_COUNT] = {{1, 4}, {1, 2}, {2, 1}};

static const char *const origins[] = {
    [FROM_USER] = "the order that was given",
    [FROM_MATCHING] = "those pieces",
    [FROM_AXIS] = "sorting the vertices along the first principal axis",
    [FROM_ANGLE] = "the angle of each vertex between the first two principal axes",
    [FROM_GROUPS] = "ordering small groups of vertices first",
    [FROM_BEAM] = "beam search on a narrow band",
    [FROM_PATH] = "the shortest path",
    [FROM_ROWS] = "putting each vertex beside those whose whole rows are most like its own",
};

bool race_going(const Race *race)
{
    bool ok = !race->failed && !race->pool.failed;
    for (size_t i = 0; i < race->count; i++) {
        ok = ok && contender_ok(&race->rivals[i]);
    }
    return ok && !progress_cancelled(race->progress);
}

bool race_allows(const Race *race, Shape shape)
{
    return !race->hints->shape || *race->hints->shape == shape;
}

static void show(const Race *race, const Contender *rival)
{
    const FitWatcher *watcher = race->hints->watcher;
    if (watcher && race->count > 0 && contender_ok(rival) && rival->learning.count > 0) {
        watcher->see(watcher->context, &rival->learning);
    }
}

Contender *race_enter(Race *race, const Vertex *order, Shape shape, Origin origin,
                      const Learning *history)
{
    if (!race_going(race) || !race_allows(race, shape)) {
        return NULL;
    }
    Contender *rival = &race->rivals[race->count++];
    if (!contender_make(rival, race->affinity, race->hints->seed, race->entered++)) {
        return NULL;
    }
    rival->origin = origin;
    rival->favoured = origin == FROM_USER || origin == FROM_PATH;
    rival->arrangement.shape = shape;
    if (origin == FROM_MATCHING) { // its far lags would only confirm its wrong joins
        rival->arrangement.trusted_reach = (size_t)fmin(MATCHED_REACH, (double)race->n - 1);
    }
    if (history) {
        learning_clone(&rival->learning, &rival->pool, history, race->n);
    }
    arrangement_set_order(&rival->arrangement, order, 0);
    contender_tell(rival, origin == FROM_BEAM || origin == FROM_PATH ? LEARN_GROW : LEARN_START,
                   "A %s %s comes from %s.", origin == FROM_ROWS ? "new" : "first",
                   shape_name(shape), origins[origin]);
    if (race->entered == 1) {
        show(race, rival);
    }
    return rival;
}

void race_enter_both_shapes(Race *race, const Vertex *order, Origin origin)
{
    Contender *ring = race_enter(race, order, SHAPE_RING, origin, NULL);
    Contender *line = race_enter(race, order, SHAPE_LINE, origin, NULL);
    if (ring && line && estimate_model(&ring->arrangement, 0)) {
        contender_turn(line, contender_closure(ring).first);
    }
}

double race_merit(const Race *race, const Contender *rival)
{
    const Prediction *prediction = &rival->prediction;
    const double n = (double)race->n;
    const double nats =
        rival->finished ? fmin(CHOSEN_NATS, prediction->from_neighbours / n / 4) : CLOSE_NATS;
    return prediction->log_likelihood +
           (rival->favoured ? nats * n + CLOSE_SHARE * prediction->from_neighbours : 0);
}

static void sort_rivals(Race *race)
{
    Contender *rivals = race->rivals;
    for (size_t i = 1; i < race->count; i++) {
        for (size_t j = i; j > 0 && race_merit(race, &rivals[j]) > race_merit(race, &rivals[j - 1]);
             j--) {
            const Contender moved = rivals[j];
            rivals[j] = rivals[j - 1];
            rivals[j - 1] = moved;
        }
    }
}

static void drop_below(Race *race, size_t most, double least)
{
    while (race->count > 1 &&
           (race->count > most || race_merit(race, &race->rivals[race->count - 1]) < least)) {
        Contender *dropped = &race->rivals[--race->count];
        race->failed |= !contender_ok(dropped);
        pool_free(&dropped->pool);
    }
}

void race_keep_best(Race *race, size_t most)
{
    sort_rivals(race);
    drop_below(race, most, race_merit(race, race->rivals) - LOST_NATS * (double)race->n);
    show(race, race->rivals);
}

void race_improve(Race *race, size_t first, size_t rounds)
{
#pragma omp parallel for schedule(dynamic) if (race->n > BLOCK)
    for (size_t i = first; i < race->count; i++) {
        Contender *rival = &race->rivals[i];
        const double before = rival->prediction.log_likelihood;
        for (size_t round = 0;
             round < rounds && contender_ok(rival) && !progress_cancelled(race->progress);
             round++) {
            contender_improve(rival, race->neighbours);
        }
        contender_judge(rival);
        rival->gained = rounds ? (rival->prediction.log_likelihood - before) / (double)rounds : 0;
    }
}

// A start that predicts far less than another will not catch up.
static void drop_poor_starts(Race *race)
{
    race_improve(race, 0, 0);
    if (race_going(race)) {
        sort_rivals(race);
        const double best = race_merit(race, race->rivals);
        drop_below(race, MOST_CONTENDERS,
                   best - LOST_NATS * (double)race->n - LOST_SHARE * (best - race->unordered));
    }
}

void race_run_heats(Race *race, size_t heats, bool persist)
{
    if (race->n > ALWAYS_DENSE && race->count > 1) {
        drop_poor_starts(race);
    }
    show(race, race->rivals);
    for (size_t heat = 0; heat < heats && race_going(race); heat++) {
        progress_report(race->progress, "learning the score", (double)heat + 1, (double)heats + 2);
        race_improve(race, 0, (size_t)ceil((double)HEATS[heat].rounds * race->effort));
        race_keep_best(race, heat + 1 < heats ? HEATS[heat].survivors : 1);
    }
    for (size_t round = 0;
         persist && (double)round < EXTRA_ROUNDS * race->effort && race_going(race) &&
         race->rivals[0].gained > CLOSE_NATS * (double)race->n;
         round++) {
        race_improve(race, 0, 1);
        show(race, race->rivals);
    }
}

bool race_grow(Race *race, const Scoring *scoring, const Vertex *start, double effort)
{
    const Answer from = {.order = (Vertex *)start};
    const Tuning tuning = {.seed = race->hints->seed + race->entered,
                           .effort = effort * race->effort,
                           .start = start ? &from : NULL,
                           .level = NAN};
    race->failed |= race_going(race) &&
                    !grow_order(scoring, &tuning, &race->grown, race->progress, race->error);
    return race_going(race);
}

double race_evidence(const Race *race)
{
    return race->rivals[0].prediction.log_likelihood - race->unordered -
           gsl_sf_lnfact((unsigned)race->n);
}

void race_keep_first(Race *race)
{
    drop_below(race, 1, 0);
}
