#include "ring/fit/shape.h"

#include "ring/fit/model/estimate.h"

// A line may begin at any of a ring's n links, so it must be the likelier by ln n.
static bool is_closed(const Race *race, Closure closure)
{
    return closure.share > CLOSING_SHARE || closure.score > -log((double)race->n);
}

static void open_ring(Contender *best, Closure closure)
{
    contender_turn(best, closure.first);
    best->arrangement.shape = SHAPE_LINE;
    best->failed |= !estimate_model(&best->arrangement, 1);
    contender_tell(best, LEARN_CHOOSE,
                   "The weakest join is only %.0f%% as strong as the usual one, so the ring is "
                   "opened there into a line.",
                   100 * fmax(0, closure.share));
}

// The search for a line drives its ends apart, so the join is judged after a round as a ring. That
// round patches any ends together, so it must also predict as well, unless they were alike before.
static void try_closing(Race *race, bool alike)
{
    Contender *best = &race->rivals[0];
    Contender *ring = race_enter(race, best->arrangement.order, SHAPE_RING, best->origin, NULL);
    if (ring && best->finished) {
        ring->failed |= !estimate_model(&ring->arrangement, 0);
    } else if (ring) {
        race_improve(race, 1, 1);
    }
    if (ring && race_going(race)) {
        const Closure closure = contender_closure(ring);
        const bool likely = ring->prediction.log_likelihood >
                            best->prediction.log_likelihood - log((double)race->n);
        if (is_closed(race, closure) &&
            (best->finished || likely || (alike && closure.share > CLOSING_SHARE))) {
            arrangement_copy(&best->arrangement, &ring->arrangement);
            contender_tell(best, LEARN_CHOOSE,
                           "Closed into a ring, the order's weakest join is still %.0f%% as strong "
                           "as the usual one, so it is a ring.",
                           100 * fmax(0, closure.share));
        }
    }
    race_keep_first(race);
}

void shape_choose(Race *race)
{
    Contender *best = &race->rivals[0];
    if (race->hints->shape || !race_going(race) || best->origin == FROM_PATH) {
        return;
    }
    const Closure closure = contender_closure(best);
    const bool alike = closure.share > CLOSING_SHARE / 3;
    if (best->arrangement.shape == SHAPE_RING) {
        if (!is_closed(race, closure)) {
            open_ring(best, closure);
        }
    } else if (alike || closure.score > -DOUBTFUL_JOIN * log((double)race->n)) {
        try_closing(race, alike);
    }
}
