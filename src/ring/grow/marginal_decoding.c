#include "ring/grow/marginal_decoding.h"

#include "ring/grow/edge_marginals.h"
#include "ring/grow/search.h"

enum {
    WEIGHED_VERTICES = 200, // with fewer, the answer is simply the best score
    SAMPLES = 400,
    POPULATION_SAMPLES =
        120, // a population has used the time, and its variety does much of the work
    FEW_DOUBTS = 16,
};

static const double CLOSE_CALL = 4; // nats

bool weigh_is_possible(const PairScores *scores)
{
    return scores->is_law && scores->flat_band_count == 1 && scores->n >= WEIGHED_VERTICES &&
           scores->n > 8 * scores->reach;
}

// A short search from `order`, on the order's own field, with a share of the effort.
static void search_again(Population *population, PaddedOrder *order, double effort)
{
    Vertex *found = population->attempts[0].spare.at;
    const Answer start = {.order = order->at};
    const Tuning tuning = {
        .seed = population->plan.seed, .effort = effort * population->plan.effort, .start = &start};
    if (search_order(order->scores, &tuning, NULL, population->plan.progress, found) ==
        ENDING_NO_MEMORY) {
        population->failed = true;
    } else {
        strip_set_order(order, found);
    }
}

void weigh_by_score(Population *population, const PairScores *scores, const Beliefs *beliefs)
{
    Attempt *attempt = &population->attempts[0];
    PairScores decisive = *scores;
    decisive.tolerance = CLOSE_CALL;
    population->best.scores = scores;
    attempt->strip.scores = &decisive;
    if (population->narration) {
        population->narration->scores = scores;
        population->narration->counts_edges = false;
    }
    strip_copy(&attempt->strip, &population->best);
    polish_order(&attempt->local_search, &attempt->strip, NULL);
    attempt->strip.scores = scores;
    if (beliefs_doubt(beliefs, scores) < FEW_DOUBTS) {
        search_again(population, &attempt->strip, 0.3);
    }
    population_offer(population, &attempt->strip);
}

void weigh_by_samples(Population *population, double budget)
{
    const PairScores *scores = population->plan.scores;
    Attempt *attempt = &population->attempts[0];
    const size_t others = population->size > POPULATION_ATTEMPTS ? population->size : 0;
    const double affordable = budget / (200 * (double)(scores->n * scores->reach));
    const double samples =
        fmin((others ? POPULATION_SAMPLES : SAMPLES) * population->plan.effort, affordable);
    if (!weigh_is_possible(scores) || samples < 50 || population_has_failed(population)) {
        return;
    }
    EdgeMarginals marginals;
    const PosteriorSampler sampler = {&population->best,        population->members, others,
                                      (size_t)samples,          &attempt->strip,     &attempt->rng,
                                      population->plan.progress};
    population->failed |= !marginals_from_samples(&marginals, &population->pool, &sampler);
    if (!marginals.made) {
        return;
    }
    PaddedOrder judged = population->best;
    double *across = attempt->local_search.across;
    judged.scores = &marginals.scores;
    const double score = strip_measure(&population->best, across);
    const double expected = strip_measure(&judged, across);
    if (others > 0) { // the members differ by more than polishing could bridge
        search_again(population, &judged, 0.05);
    }
    polish_order(&attempt->local_search, &judged, NULL);
    const double edges = (strip_measure(&judged, across) - expected) / marginals.scores.stretch;
    if (edges > 0) {
        narration_end_phase(population->narration);
        narration_weigh(population->narration, judged.at, edges,
                        (score - strip_measure(&population->best, across)) / scores->stretch);
    }
}
