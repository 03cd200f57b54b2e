#include "ring/grow/regrow.h"

enum {
    SMALL = 100, // vertices: so few that a full population costs nothing
    CHECKING_SWEEPS = 12,
    POPULATION_SIZE = 12,
};

static const double WORK_AT_A_THOUSAND = 4.6e8; // vertices; in the units of an Extension's work
static const double GROWING_SHARE = 0.008;      // of all the work, for one order
static const double HOPELESS_DISAGREEMENT = 0.75;

// In nats. A population that conforms too early loses the variety that it learns from.
static const double FIRST_CONSENSUS_REWARD = 1.7;
static const double LAST_CONSENSUS_REWARD = 2.9;

// Small instances need less for each vertex, and large ones cannot afford as much.
static double budget_for(const PairScores *scores)
{
    const double size = (double)scores->n / 1000;
    const double breadth = fmax(1, sqrt((double)scores->reach / 4));
    return WORK_AT_A_THOUSAND * breadth *
               (size < 1 ? size * sqrt(sqrt(size)) : fmin(size, 20 + size / 20)) +
           4e6;
}

Population population_for(const PairScores *scores, uint64_t seed, double effort,
                          Progress *progress)
{
    return (Population){.plan = {scores, NULL, seed, effort, progress},
                        .budget = effort * budget_for(scores)};
}

static bool may_go_on(const Population *population)
{
    const double work = population_work(population);
    return !population_has_failed(population) && work < population->budget &&
           progress_report(population->plan.progress, "regrowing", work, population->budget);
}

void grow_orders(Population *population, size_t count)
{
    population_grow(population, count,
                    GROWING_SHARE * population->budget / sqrt(population->plan.effort));
}

// Strong joins do not rule out a chain of swaps, so it is annealed once more.
static bool is_finished(Population *population)
{
    Attempt *attempt = &population->attempts[0];
    if (!attempt_is_sound(attempt)) {
        return false;
    }
    attempt_anneal(attempt, CHECKING_SWEEPS);
    attempt_polish(attempt, NULL);
    return population_offer(population, &attempt->padded) == 0;
}

static Ending regrow_generation(Population *population, double generations, double worthwhile)
{
    const size_t size = population->size;
    const double patience = generations * (double)size * sqrt(population->plan.effort);
    for (size_t first = 0, idle = 0; (double)idle < patience;
         first = (first + POPULATION_ATTEMPTS) % size) {
        if (!may_go_on(population)) {
            return idle >= size ? ENDING_SETTLED : ENDING_SPENT;
        }
        const double spent = population_work(population) / population->budget;
        idle = population_regrow(population, first,
                                 FIRST_CONSENSUS_REWARD +
                                     (LAST_CONSENSUS_REWARD - FIRST_CONSENSUS_REWARD) * spent) >
                       worthwhile
                   ? 0
                   : idle + POPULATION_ATTEMPTS;
    }
    return ENDING_SETTLED;
}

// Two large orders always differ somewhere, but the best already has the better of each place.
static bool orders_agree(const Population *population, double disagreement, double worthwhile)
{
    const PairScores *scores = population->plan.scores;
    double *across = population->attempts[0].local_search.across;
    if (scores->n > LARGE && scores->is_plain) {
        return disagreement < 1e-3;
    }
    return scores->is_law && disagreement < 1e-4 &&
           fabs(padded_measure(&population->members[0], across) -
                padded_measure(&population->members[1], across)) <= worthwhile;
}

// How far two independent orders differ tells how hard the instance is.
Ending regrow(Population *population)
{
    const size_t n = population->plan.scores->n;
    if (is_finished(population)) {
        return ENDING_SOUND;
    }
    const bool has_second = population->attempts[1].padded.length > 0;
    if (!has_second && may_go_on(population)) {
        grow_orders(population, 1);
    } else if (!has_second) {
        return ENDING_SPENT;
    }
    population_admit(population, has_second);
    if (population_has_failed(population) || !population_attempt(population, 1)) {
        return ENDING_NO_MEMORY;
    }
    const double disagreement = population_disagreement(population);
    const double worthwhile = 1e-4 * (double)n;
    if (population->plan.effort <= 1 && n > SMALL) {
        if (orders_agree(population, disagreement, worthwhile)) {
            return ENDING_AGREED;
        }
        if (disagreement > HOPELESS_DISAGREEMENT) {
            return ENDING_HOPELESS;
        }
    }
    if (disagreement < (n <= LARGE ? 0.0025 : 0.02) && n > SMALL) {
        return regrow_generation(population, n <= LARGE ? 3 : 1, worthwhile);
    }
    const double wanted =
        fmin(POPULATION_SIZE *
                 sqrt(population->plan.effort * fmin(1, 0.1 + 15 * disagreement + (n <= SMALL))),
             POPULATION_MOST);
    while ((double)population->size + 1 < wanted && may_go_on(population)) {
        grow_orders(population, POPULATION_ATTEMPTS);
        population_admit(population, 0);
        population_admit(population, 1);
    }
    return regrow_generation(population, 6, worthwhile);
}

bool regrow_order(PaddedOrder *order, const SearchContext *plan, double effort)
{
    Population population =
        population_for(order->scores, plan->seed, effort * plan->effort, plan->progress);
    Attempt *attempt = population_attempt(&population, 0);
    if (attempt) {
        padded_set_order(&attempt->padded, order->at);
        attempt_polish(attempt, NULL);
        population_admit(&population, 0);
    }
    const bool ok =
        !population_has_failed(&population) &&
        (progress_cancelled(plan->progress) || regrow(&population) != ENDING_NO_MEMORY) &&
        !population_has_failed(&population);
    if (ok) {
        padded_set_order(order, population.best.at);
    }
    pool_free(&population.pool);
    return ok;
}
