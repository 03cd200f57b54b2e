#include "ring/fit/walks.h"

#include "graph/weight_summary.h"
#include "ring/fit/model/estimate.h"
#include "ring/fit/search/walk.h"

// Enters an order that is not to be moved, and says whether it is now the best.
static bool try_as_it_is(Race *race, const Vertex *order, Shape shape, Origin origin)
{
    Contender *rival = race_enter(race, order, shape, origin,
                                  origin == FROM_ROWS ? &race->rivals[0].learning : NULL);
    if (!rival) {
        return false;
    }
    rival->failed |= !estimate_model(&rival->arrangement, 0);
    contender_judge(rival);
    rival->finished = true;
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
                     closed ? SHAPE_RING : SHAPE_LINE, FROM_PATH)) {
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
            try_as_it_is(race, race->grown.order, best->shape, FROM_ROWS);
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
        try_as_it_is(race, start->order, race->rivals[0].arrangement.shape, FROM_USER);
    }
}
