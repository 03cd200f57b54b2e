#include "ring/grow/search.h"

#include <string.h>

#include "ring/grow/edge_marginals.h"
#include "ring/grow/marginal_decoding.h"
#include "ring/grow/population.h"

enum {
    SMALL = 100,            // vertices: so few that a full population costs nothing
    LARGE = 20000,          // vertices: so many that some join is always weak
    PLAIN_SHARPENED = 2000, // with more vertices, a plain band is not worth sharpening
    MOST_ROUNDS = 16,
    CHECKING_SWEEPS = 12,
    POPULATION_SIZE = 12,
};

static const double WORK_AT_A_THOUSAND = 4.6e8; // vertices; in the units of a Extension's work
static const double GROWING_SHARE = 0.008;      // of all the work, for one order
static const double HOPELESS_DISCORD = 0.75;

// In nats. A population that conforms too early loses the variety that it learns from.
static const double FIRST_CONFORMITY = 1.7;
static const double LAST_CONFORMITY = 2.9;

typedef struct Search {
    Population population;
    const PairScores *scores; // as given; the population's may be the verdict's
    Narration *narration;
    Progress *progress;
    double effort, budget;
    Beliefs beliefs;
    EdgeMarginals marginals;
} Search;

static bool may_go_on(const Search *search)
{
    const double work = population_work(&search->population);
    return !population_has_failed(&search->population) && work < search->budget &&
           progress_report(search->progress, "regrowing", work, search->budget);
}

static void run_sharpening(Search *search, size_t most, double precision, float *scratch)
{
    bool last = false;
    for (size_t round = 1; !last; round++) {
        last = beliefs_sharpen(&search->beliefs, search->scores, scratch) < precision ||
               round == most ||
               !progress_report(search->progress, "sharpening", (double)round, (double)most);
        if (last || round == 1 || round == 3) {
            narration_sharpen(search->narration, &search->beliefs, round);
        }
    }
    narration_end_phase(search->narration);
}

// For k = 1 the beliefs take the place of L. Otherwise they only guide the first growth.
static bool sharpen(Search *search)
{
    const PairScores *scores = search->scores;
    Population *population = &search->population;
    const bool decides = scores->reach == 1 && weigh_is_possible(scores);
    const bool plain = !decides && (!scores->is_law || scores->is_plain);
    if (!decides && scores->n > (plain ? PLAIN_SHARPENED : LARGE)) {
        return true;
    }
    float *scratch = POOL_ARRAY(&population->pool, scores->n, float);
    if (!beliefs_make(&search->beliefs, &population->pool, scores)) {
        return false;
    }
    run_sharpening(search, plain ? 2 : MOST_ROUNDS, decides ? 0.001 : 0.03, scratch);
    if (!decides) {
        population->plan.beliefs = &search->beliefs;
        return true;
    }
    if (!marginals_from_beliefs(&search->marginals, &population->pool, scores, &search->beliefs,
                                population->plan.seed)) {
        return false;
    }
    population->plan.scores = &search->marginals.scores;
    if (search->narration) {
        search->narration->scores = population->plan.scores;
        search->narration->counts_edges = true;
    }
    return true;
}

static void show_growth(const Search *search, Attempt *attempt)
{
    Narration *narration = search->narration;
    while (narration) {
        strip_measure(&attempt->strip, attempt->local_search.across);
        if (narration_grow(narration, &attempt->strip, attempt->local_search.across,
                           search->progress)) {
            break;
        }
        attempt_continue(attempt, journal_answer(narration->journal)->order, narration->laid);
    }
    narration_end_phase(narration);
    narration_join(narration);
}

static void grow_orders(Search *search, size_t count)
{
    population_grow(&search->population, count,
                    GROWING_SHARE * search->budget / sqrt(search->effort));
}

// Where a second order is sure to be wanted, it is grown beside the first.
static void find_first(Search *search, Attempt *attempt, const Answer *start)
{
    const PairScores *scores = search->population.plan.scores;
    if (start) {
        strip_set_order(&attempt->strip, start->order);
        narration_start(search->narration, start->order,
                        "The search starts from the order that was given.");
    } else {
        grow_orders(search, scores->is_plain && scores->n <= LARGE ? 1 : POPULATION_ATTEMPTS);
        if (population_has_failed(&search->population)) {
            return;
        }
        show_growth(search, attempt);
    }
    narration_end_phase(search->narration);
    progress_report(search->progress, "polishing", 0, 1);
    attempt_polish(attempt, search->narration);
    narration_end_phase(search->narration);
    population_admit(&search->population, 0);
}

// Strong joins do not rule out a chain of swaps, so it is annealed once more.
static bool is_finished(Search *search)
{
    Attempt *attempt = &search->population.attempts[0];
    if (!attempt_is_sound(attempt)) {
        return false;
    }
    attempt_anneal(attempt, CHECKING_SWEEPS);
    attempt_polish(attempt, NULL);
    return population_offer(&search->population, &attempt->strip) == 0;
}

static Ending regrow_generation(Search *search, double generations, double worthwhile)
{
    const size_t size = search->population.size;
    const double patience = generations * (double)size * sqrt(search->effort);
    for (size_t first = 0, idle = 0; (double)idle < patience;
         first = (first + POPULATION_ATTEMPTS) % size) {
        if (!may_go_on(search)) {
            return idle >= size ? ENDING_SETTLED : ENDING_SPENT;
        }
        const double spent = population_work(&search->population) / search->budget;
        idle = population_regrow(&search->population, first,
                                 FIRST_CONFORMITY + (LAST_CONFORMITY - FIRST_CONFORMITY) * spent) >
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
           fabs(strip_measure(&population->members[0], across) -
                strip_measure(&population->members[1], across)) <= worthwhile;
}

// How far two independent orders differ tells how hard the instance is.
static Ending regrow(Search *search)
{
    Population *population = &search->population;
    const size_t n = search->scores->n;
    if (is_finished(search)) {
        return ENDING_SOUND;
    }
    const bool has_second = population->attempts[1].strip.length > 0;
    if (!has_second && may_go_on(search)) {
        grow_orders(search, 1);
    } else if (!has_second) {
        return ENDING_SPENT;
    }
    population_admit(population, has_second);
    if (population_has_failed(population) || !population_attempt(population, 1)) {
        return ENDING_NO_MEMORY;
    }
    const double disagreement = population_disagreement(population);
    const double worthwhile = 1e-4 * (double)n;
    if (search->effort <= 1 && n > SMALL) {
        if (orders_agree(population, disagreement, worthwhile)) {
            return ENDING_AGREED;
        }
        if (disagreement > HOPELESS_DISCORD) {
            return ENDING_HOPELESS;
        }
    }
    if (disagreement < (n <= LARGE ? 0.0025 : 0.02) && n > SMALL) {
        return regrow_generation(search, n <= LARGE ? 3 : 1, worthwhile);
    }
    const double wanted = fmin(
        POPULATION_SIZE * sqrt(search->effort * fmin(1, 0.1 + 15 * disagreement + (n <= SMALL))),
        POPULATION_MOST);
    while ((double)population->size + 1 < wanted && may_go_on(search)) {
        grow_orders(search, POPULATION_ATTEMPTS);
        population_admit(population, 0);
        population_admit(population, 1);
    }
    return regrow_generation(search, 6, worthwhile);
}

// Small instances need less for each vertex, and large ones cannot afford as much.
static double budget_for(const PairScores *scores)
{
    const double size = (double)scores->n / 1000;
    const double breadth = fmax(1, sqrt((double)scores->reach / 4));
    return WORK_AT_A_THOUSAND * breadth *
               (size < 1 ? size * sqrt(sqrt(size)) : fmin(size, 20 + size / 20)) +
           4e6;
}

static Ending run(Search *search, const Answer *start)
{
    Attempt *attempt = start || sharpen(search) ? population_attempt(&search->population, 0) : NULL;
    if (attempt) {
        find_first(search, attempt, start);
    }
    if (!attempt || population_has_failed(&search->population)) {
        return ENDING_NO_MEMORY;
    }
    const Ending ending = progress_cancelled(search->progress) ? ENDING_CANCELLED : regrow(search);
    if (search->population.plan.scores != search->scores) {
        weigh_by_score(&search->population, search->scores, &search->beliefs);
    } else if (!start && ending != ENDING_HOPELESS && !progress_cancelled(search->progress)) {
        weigh_by_samples(&search->population, search->budget);
    }
    if (population_has_failed(&search->population)) {
        return ENDING_NO_MEMORY;
    }
    return progress_cancelled(search->progress) ? ENDING_CANCELLED : ending;
}

Ending search_order(const PairScores *scores, const Tuning *tuning, Narration *narration,
                    Progress *progress, Vertex *order)
{
    const double effort = tuning->effort > 0 ? tuning->effort : 1;
    Search search = {.population = {.plan = {scores, NULL, tuning->seed, effort, progress},
                                    .narration = narration},
                     .scores = scores,
                     .narration = narration,
                     .progress = progress,
                     .effort = effort,
                     .budget = effort * budget_for(scores)};
    const Ending ending = run(&search, tuning->start);
    if (ending != ENDING_NO_MEMORY) {
        memcpy(order, search.population.best.at, scores->n * sizeof *order);
    }
    pool_free(&search.population.pool);
    return ending;
}
