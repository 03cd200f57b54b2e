#include "ring/fit/learn.h"

#include "ring/fit/bands.h"
#include "ring/fit/model/estimate.h"
#include "ring/fit/model/link.h"
#include "ring/fit/search/agglomerate.h"
#include "ring/fit/search/axes.h"
#include "ring/fit/search/coarsen.h"
#include "ring/fit/search/relocate.h"
#include "ring/fit/search/walk.h"
#include "ring/fit/shape.h"
#include "ring/fit/walks.h"

static void enter_spectral(Race *race, Contender *scratch)
{
    const size_t n = race->n;
    float *axes = POOL_ARRAY(&race->pool, 2 * n, float);
    double *keys = POOL_ARRAY(&race->pool, n, double);
    race->failed |= !axes || !keys || !axes_find(race->affinity, &scratch->rng, axes);
    for (size_t angle = 0; angle < 2 && race_going(race); angle++) {
        for (size_t v = 0; v < n; v++) {
            keys[v] = angle ? atan2f(axes[v], axes[n + v]) : axes[v];
        }
        race->failed |= !relocate_by_keys(&scratch->arrangement, keys);
        if (angle) {
            race_enter_both_shapes(race, scratch->arrangement.order, FROM_ANGLE);
        } else {
            race_enter(race, scratch->arrangement.order, SHAPE_LINE, FROM_AXIS, NULL);
        }
    }
}

static void learn_link(Race *race)
{
    Contender *best = &race->rivals[0];
    Contender drawn;
    bool learned = contender_make(&drawn, race->affinity, race->hints->seed, race->entered++);
    if (learned) {
        arrangement_copy(&drawn.arrangement, &best->arrangement);
        contender_settle(&drawn, 2);
    }
    race->failed |= !contender_ok(&drawn);
    learned = race_going(race) && link_learn(race->affinity, &drawn.arrangement);
    pool_free(&drawn.pool);
    if (!learned) {
        return;
    }
    best->failed |= !estimate_model(&best->arrangement, 0);
    contender_tell(best, LEARN_PROFILE,
                   "The weights at near and far lags show how much each value tells, and that "
                   "takes the place of its rank.");
    race_improve(race, 0, 1);
}

// The groups are ordered as the vertices are, so this calls itself until the matrix is small.
static void enter_from_groups(Race *race, Contender *random)
{
    const FitHints hints = {
        .shape = race->hints->shape, .seed = race->hints->seed, .effort = race->effort};
    Pool scratch = {0};
    Coarsening coarse;
    Affinity affinity;
    Learner groups = {.affinity = &affinity,
                      .hints = &hints,
                      .coarse = true,
                      .progress = race->progress,
                      .error = race->error};
    race->failed |= !coarsen(&coarse, &scratch, &race->affinity->weights, random->arrangement.order,
                             race->error);
    if (race_going(race) && coarse.weights.n >= 4) {
        race->failed |= !affinity_of_counts(&affinity, &scratch, &coarse.weights, race->error) ||
                        !learn_order(&groups) ||
                        !coarsen_undo(&coarse, &groups.best.arrangement, &random->arrangement);
    }
    const Shape shape = hints.shape ? *hints.shape : groups.best.arrangement.shape;
    race_enter(race, random->arrangement.order, shape, FROM_GROUPS, NULL);
    pool_free(&groups.best.pool);
    pool_free(&scratch);
}

static void tell_pieces(void *context, size_t pieces)
{
    contender_tell(context, LEARN_START,
                   "The pieces whose ends are most alike are joined, which leaves %zu.", pieces);
}

// Says whether rows change smoothly along the first order.
static bool enter_starts(Race *race, Contender *random, const Answer *flat_order)
{
    if (race->hints->start) {
        race_enter(race, race->hints->start->order, SHAPE_LINE, FROM_USER, NULL);
        race_enter(race, race->hints->start->order, SHAPE_RING, FROM_USER, NULL);
    }
    if (flat_order) {
        race_enter_both_shapes(race, flat_order->order, FROM_BEAM);
    }
    if (!race->affinity->weights.dense) {
        enter_from_groups(race, random);
        return false;
    }
    race->failed |= race_going(race) &&
                    !agglomerate(&random->arrangement, race->hints->seed, tell_pieces, random);
    const bool smooth = walk_ratio(&random->arrangement) > CLEAR_WALK_RATIO;
    race_enter(race, random->arrangement.order, SHAPE_LINE, FROM_MATCHING, &random->learning);
    race_enter(race, random->arrangement.order, SHAPE_RING, FROM_MATCHING, &random->learning);
    enter_spectral(race, random);
    return smooth && !race->affinity->counts;
}

// Stochastic EM can lose a faint band altogether. The order that it started from then stands.
static void average(Race *race, size_t passes)
{
    Contender *best = &race->rivals[0];
    Arrangement peak;
    if (!arrangement_make(&peak, &race->pool, race->affinity)) {
        return;
    }
    arrangement_copy(&peak, &best->arrangement);
    const double explained = best->prediction.log_likelihood - race->unordered;
    const size_t steps = best->learning.count;
    contender_settle(best, passes / 8);
    contender_average(best, passes);

    contender_judge(best);
    if (best->prediction.log_likelihood - race->unordered < explained / 2) {
        arrangement_copy(&best->arrangement, &peak);
        best->learning.count = steps;
    }
}

static void finish(Race *race)
{
    Contender *best = &race->rivals[0];
    const double affordable =
        POSTERIOR_PAIRS / (double)race->n / (double)(best->arrangement.reach + BLOCK);
    const size_t passes =
        best->finished
            ? 0
            : (size_t)fmin(race->effort * fmin(POSTERIOR_PASSES, affordable), UINT16_MAX);
    shape_choose(race);
    if (passes >= 8 && race->n >= LEAST_SAMPLED && race_going(race)) {
        average(race, passes);
    }
}

static void search(Race *race, Contender *random, const Answer *flat_order, bool coarse)
{
    race->neighbours =
        relocate_list_neighbours(&random->arrangement, race->hints->seed, &race->pool);
    race->failed |= !race->neighbours;
    const bool smooth = enter_starts(race, random, flat_order);
    if (!race_going(race)) {
        return;
    }
    race_run_heats(race, smooth || race->count == 1 ? 2 : HEAT_COUNT, !smooth);
    if (coarse) {
        shape_choose(race);
        return;
    }
    bands_search(race);
    const double ratio = race_going(race) ? walk_ratio(&race->rivals[0].arrangement) : 0;
    if (ratio > WALKING_RATIO) {
        walks_try(race, ratio);
    } else if (!race->affinity->counts && race_going(race)) {
        learn_link(race);
    }
    if (race_going(race) && !race->rivals[0].finished) {
        bands_regrow(race);
    }
    finish(race);
}

static void fit_along(Race *race, const Answer *along)
{
    race_enter_both_shapes(race, along->order, FROM_USER);
    for (size_t i = 0; i < race->count && race_going(race); i++) {
        race->failed |= !estimate_model(&race->rivals[i].arrangement, 3);
        contender_judge(&race->rivals[i]);
    }
    race_keep_best(race, 1);
}

bool learn_order(Learner *learner)
{
    Race race = {.affinity = learner->affinity,
                 .hints = learner->hints,
                 .progress = learner->progress,
                 .error = learner->error,
                 .n = learner->affinity->weights.n,
                 .effort = learner->hints->effort > 0 ? learner->hints->effort : 1};
    race.rivals = POOL_ARRAY(&race.pool, MOST_CONTENDERS, Contender);
    Contender random;
    race.failed =
        !contender_make(&random, learner->affinity, learner->hints->seed, MOST_CONTENDERS * 100);
    answer_make(&race.grown, &race.pool, ANSWER_ORDER, race.n);
    if (race_going(&race)) {
        contender_judge(&random);
        race.unordered = random.prediction.log_likelihood;
        race.failed = !contender_ok(&random);
    }
    if (race_going(&race) && learner->hints->along) {
        fit_along(&race, learner->hints->along);
    } else if (race_going(&race)) {
        search(&race, &random, learner->flat_order, learner->coarse);
    }
    const bool ok = race_going(&race);
    if (ok) {
        learner->best = race.rivals[--race.count];
        learner->walk = race.walk;
    }
    while (race.count > 0) {
        pool_free(&race.rivals[--race.count].pool);
    }
    pool_free(&random.pool);
    pool_free(&race.pool);
    return ok ||
           (progress_ok(learner->progress, learner->error) && error_out_of_memory(learner->error));
}
