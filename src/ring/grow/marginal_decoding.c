#include "ring/grow/marginal_decoding.h"

#include "ring/grow/edge_marginals.h"
#include "ring/grow/regrow.h"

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

void weigh_by_score(Population *population, const PairScores *scores, const Beliefs *beliefs)
{
    Attempt *attempt = &population->attempts[0];
    PairScores decisive = *scores;
    decisive.tolerance = CLOSE_CALL;
    population->best.scores = scores;
    attempt->padded.scores = &decisive;
    if (population->narration) {
        population->narration->scores = scores;
        population->narration->counts_edges = false;
    }
    padded_copy(&attempt->padded, &population->best);
    polish_order(&attempt->local_search, &attempt->padded, NULL);
    attempt->padded.scores = scores;
    if (beliefs_doubt(beliefs, scores) < FEW_DOUBTS) {
        population->failed |= !regrow_order(&attempt->padded, &population->plan, 0.3);
    }
    population_offer(population, &attempt->padded);
}

void weigh_by_samples(Population *population)
{
    const PairScores *scores = population->plan.scores;
    Attempt *attempt = &population->attempts[0];
    const size_t others = population->size > POPULATION_ATTEMPTS ? population->size : 0;
    const double affordable = population->budget / (200 * (double)(scores->n * scores->reach));
    const double samples =
        fmin((others ? POPULATION_SAMPLES : SAMPLES) * population->plan.effort, affordable);
    if (!weigh_is_possible(scores) || samples < 50 || population_has_failed(population)) {
        return;
    }
    EdgeMarginals marginals;
    const PosteriorSampler sampler = {&population->best,        population->members, others,
                                      (size_t)samples,          &attempt->padded,    &attempt->rng,
                                      population->plan.progress};
    population->failed |= !marginals_from_samples(&marginals, &population->pool, &sampler);
    if (!marginals.made) {
        return;
    }
    PaddedOrder judged = population->best;
    double *across = attempt->local_search.across;
    judged.scores = &marginals.scores;
    const double score = padded_measure(&population->best, across);
    const double expected = padded_measure(&judged, across);
    if (others > 0) { // the members differ by more than polishing could bridge
        population->failed |= !regrow_order(&judged, &population->plan, 0.05);
    }
    polish_order(&attempt->local_search, &judged, NULL);
    const double edges = (padded_measure(&judged, across) - expected) / marginals.scores.stretch;
    if (edges > 0) {
        narration_end_phase(population->narration);
        narration_weigh(population->narration, judged.at, edges,
                        (score - padded_measure(&population->best, across)) / scores->stretch);
    }
}
