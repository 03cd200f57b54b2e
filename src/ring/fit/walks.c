#include "ring/fit/walks.h"

#include "graph/weight_summary.h"
#include "ring/fit/model/estimate.h"
#include "ring/fit/search/walk.h"

// Enters an order that is not to be moved, and says whether it is now the best.
static bool try_as_it_is(Race *race, const Vertex *order, Shape shape, Origin origin, bool favoured)
{
    Contender *rival = race_enter(race, order, shape, origin,
                                  origin == FROM_ROWS ? &race->rivals[0].learning : NULL);
    if (!rival) {
        return false;
    }
    rival->failed |= !estimate_model(&rival->arrangement, 0);
    contender_judge(rival);
    rival->finished = true;
    rival->favoured = favoured;
    if (origin == FROM_PATH) {
        contender_tell(
            rival, LEARN_PROFILE,
            "Rows change smoothly along this order, so the noise is in the objects and not in the "
            "cells. Far cells then repeat the near ones, and the shortest path is kept.");
    } else {
        contender_tell(rival, LEARN_CHOOSE, "This order predicts the weights best, so it is kept.");
    }
    race_keep_best(race, 1);
    return race->rivals[0].finished && race->rivals[0].origin == origin;
}

// The sum of the lags between each vertex and those most like it.
static size_t partner_lags(const Race *race, const Answer *order, Shape shape)
{
    size_t sum = 0;
    for (size_t i = 0; i < race->n * PARTNERS; i++) {
        if (race->neighbours[i] != NO_VERTEX) {
            sum += places_apart(order->position[i / PARTNERS], order->position[race->neighbours[i]],
                                race->n, shape);
        }
    }
    return sum;
}

// A tour of a strip goes out along one side and back along the other, and closes at little cost.
// But that parts the close pairs across the strip, while closing a true ring only shortens lags.
static bool is_out_and_back(const Race *race, const Answer *tour, const Answer *path)
{
    return race_allows(race, SHAPE_LINE) &&
           partner_lags(race, tour, SHAPE_RING) > partner_lags(race, path, SHAPE_LINE);
}

// The best ring of a line's data is the line folded in two. Its length gives it away: closing it
// costs more like a step between any two vertices than like the usual step.
static void try_walk(Race *race, double ratio)
{
    const Weights *weights = &race->affinity->plain;
    const Scoring line = walk_scoring(weights, ratio, SHAPE_LINE);
    const Scoring ring = walk_scoring(weights, ratio, SHAPE_RING);
    Answer path;
    if (!race_grow(race, &line, NULL, WALK_EFFORT) ||
        !answer_clone(&path, &race->pool, &race->grown) ||
        !race_grow(race, &ring, path.order, QUICK_EFFORT)) {
        return;
    }
    const WeightSummary all = weights_summarise(weights);
    const double any = likelihood_of(&ring.likelihood, (float)(all.sum / all.observed));
    double across = 0;
    double each = 0;
    for (size_t lag = 1; lag <= ring.band.reach; lag++) {
        across += (double)lag * ring.band.lag[lag];
        each += ring.band.lag[lag];
    }
    const double usual = score_answer(&ring, &race->grown) / each / (double)race->n;
    const double closing =
        (score_answer(&ring, &race->grown) - score_answer(&line, &path)) / across;
    const bool closed =
        race_allows(race, SHAPE_RING) &&
        (closing - any > CLOSING_SHARE * (usual - any) || !race_allows(race, SHAPE_LINE));
    if (try_as_it_is(race, closed ? race->grown.order : path.order,
                     closed ? SHAPE_RING : SHAPE_LINE, FROM_PATH,
                     !closed || !is_out_and_back(race, &race->grown, &path))) {
        race->walk = line;
    }
}

static void try_rows(Race *race, double ratio)
{
    const Arrangement *best = &race->rivals[0].arrangement;
    Weights likeness;
    race->failed |=
        race_going(race) && !walk_compare_rows(best, &race->pool, &likeness, race->error);
    if (race_going(race)) {
        const Scoring rows = walk_scoring(&likeness, ratio, best->shape);
        if (race_grow(race, &rows, best->order, QUICK_EFFORT)) {
            try_as_it_is(race, race->grown.order, best->shape, FROM_ROWS, false);
        }
    }
}

void walks_try(Race *race, double ratio)
{
    const Answer *start = race->hints->start;
    if (ratio > CLEAR_WALK_RATIO) {
        try_rows(race, ratio);
    }
    if (!race->affinity->counts) {
        try_walk(race, ratio);
        // Such cells are far from the independent ones that the sampler assumes.
        race->rivals[0].finished |= ratio > CLEAR_WALK_RATIO;
    }
    if (start && race->rivals[0].finished) {
        try_as_it_is(race, start->order, race->rivals[0].arrangement.shape, FROM_USER, true);
    }
}
