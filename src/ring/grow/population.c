#include "ring/grow/population.h"

#include <omp.h>

enum { THREADED_VERTICES = 300 };

static int team_size(const Population *population, size_t tasks)
{
    return population->plan.scores->n >= THREADED_VERTICES && omp_get_max_threads() > 1 ? (int)tasks
                                                                                        : 1;
}

Attempt *population_attempt(Population *population, size_t which)
{
    Attempt *attempt = &population->attempts[which];
    if (!attempt->scores) {
        population->failed |= !attempt_make(attempt, &population->pool, &population->plan, which);
    }
    return population->failed ? NULL : attempt;
}

void population_grow(Population *population, size_t count, double allowance)
{
    if (!population_attempt(population, 0) || !population_attempt(population, count - 1)) {
        return;
    }
#pragma omp parallel for num_threads(team_size(population, count))
    for (size_t i = 0; i < count; i++) {
        attempt_grow(&population->attempts[i], allowance);
        if (i > 0 || population->size > 0 || !population->narration) {
            attempt_polish(&population->attempts[i], NULL);
        }
    }
}

double population_offer(Population *population, PaddedOrder *order)
{
    Crossover crossover = {0};
    if (population->best.length > 0) {
        population->failed |= !crossover_into(&population->best, order, &crossover);
    } else if (padded_make(&population->best, &population->pool, order->scores)) {
        padded_copy(&population->best, order);
    }
    if (crossover.gaps > 0) {
        narration_regrow(population->narration, population->best.at, crossover);
    }
    return crossover.gain;
}

void population_admit(Population *population, size_t which)
{
    Attempt *attempt = &population->attempts[which];
    if (population_has_failed(population) ||
        !padded_make(&population->members[population->size], &population->pool, attempt->scores)) {
        return;
    }
    padded_copy(&population->members[population->size++], &attempt->padded);
    population_offer(population, &attempt->padded);
}

double population_regrow(Population *population, size_t first, double consensus_reward)
{
#pragma omp parallel for num_threads(team_size(population, POPULATION_ATTEMPTS))
    for (size_t i = 0; i < POPULATION_ATTEMPTS; i++) {
        attempt_regrow(&population->attempts[i], population->members, population->size, first + i,
                       consensus_reward);
    }
    double gain = 0;
    for (size_t i = 0; i < POPULATION_ATTEMPTS; i++) {
        Crossover crossover;
        population->failed |= !crossover_into(&population->members[first + i],
                                              &population->attempts[i].padded, &crossover);
        gain +=
            crossover.gaps > 0 ? population_offer(population, &population->members[first + i]) : 0;
    }
    return gain;
}

double population_disagreement(const Population *population)
{
    const PairScores *scores = population->plan.scores;
    const Vertex *order = population->members[0].at;
    size_t count = 0;
    for (size_t i = 0; i + 1 < scores->n; i++) {
        count += padded_apart(&population->members[1], order[i], order[i + 1]) > 2 * scores->reach;
    }
    return (double)count / (double)scores->n;
}

double population_work(const Population *population)
{
    return population->attempts[0].growth.work + population->attempts[1].growth.work;
}

bool population_has_failed(const Population *population)
{
    return population->failed || population->pool.failed || population->attempts[0].failed ||
           population->attempts[1].failed;
}
