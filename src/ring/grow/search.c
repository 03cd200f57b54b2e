#include "ring/grow/search.h"

#include <string.h>

#include "ring/grow/edge_marginals.h"
#include "ring/grow/marginal_decoding.h"

enum {
    PLAIN_SHARPENED = 2000, // with more vertices, a plain band is not worth sharpening
    MOST_ROUNDS = 16,
    RETOLD_WIDTH = 8, // of the beam, should the user choose another vertex
};

typedef struct Search {
    Population population;
    const PairScores *scores; // as given; the population's may be the edge marginals
    Narration *narration;
    Progress *progress;
    Beliefs beliefs;
    EdgeMarginals marginals;
    const Vertex *grown; // or NULL
} Search;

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
        padded_measure(&attempt->padded, attempt->local_search.across);
        if (narration_grow(narration, &attempt->padded, attempt->local_search.across,
                           search->progress)) {
            break;
        }
        attempt_continue(attempt, journal_answer(narration->journal)->order, narration->laid);
    }
    narration_end_phase(narration);
    narration_join(narration);
}

static void retell(const Search *search, Attempt *attempt, const Vertex *order)
{
    padded_set_order(&attempt->padded, order);
    attempt->growth.width = RETOLD_WIDTH;
    show_growth(search, attempt);
}

// Where a second order is sure to be wanted, it is grown beside the first.
static void find_first(Search *search, Attempt *attempt, const Answer *start)
{
    const PairScores *scores = search->population.plan.scores;
    if (start) {
        padded_set_order(&attempt->padded, start->order);
        narration_start(search->narration, start->order,
                        "The search starts from the order that was given.");
    } else if (search->grown) {
        retell(search, attempt, search->grown);
    } else {
        grow_orders(&search->population,
                    scores->is_plain && scores->n <= LARGE ? 1 : POPULATION_ATTEMPTS);
        if (population_has_failed(&search->population)) {
            return;
        }
        show_growth(search, attempt);
    }
    narration_end_phase(search->narration);
    progress_report(search->progress, "polishing", 0, 1);
    if (start || search->grown || search->narration) { // or else it was polished as it was grown
        attempt_polish(attempt, search->narration);
    }
    narration_end_phase(search->narration);
    population_admit(&search->population, 0);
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
    const Ending ending =
        progress_cancelled(search->progress) ? ENDING_CANCELLED : regrow(&search->population);
    if (search->population.plan.scores != search->scores) {
        weigh_by_score(&search->population, search->scores, &search->beliefs);
    } else if (!start && ending != ENDING_HOPELESS && !progress_cancelled(search->progress)) {
        weigh_by_samples(&search->population);
    }
    if (population_has_failed(&search->population)) {
        return ENDING_NO_MEMORY;
    }
    return progress_cancelled(search->progress) ? ENDING_CANCELLED : ending;
}

bool search_retell(const PairScores *scores, const Vertex *order, uint64_t seed,
                   Narration *narration, Progress *progress)
{
    Search search = {.population = population_for(scores, seed, 1, progress),
                     .narration = narration,
                     .progress = progress};
    Attempt *attempt = population_attempt(&search.population, 0);
    if (attempt) {
        retell(&search, attempt, order);
    }
    const bool ok = attempt != NULL;
    pool_free(&search.population.pool);
    return ok;
}

Ending search_order(const PairScores *scores, const Tuning *tuning, Narration *narration,
                    Progress *progress, Vertex *order)
{
    const double effort = tuning->effort > 0 ? tuning->effort : 1;
    Search search = {.population = population_for(scores, tuning->seed, effort, progress),
                     .scores = scores,
                     .grown = tuning->grown,
                     .narration = narration,
                     .progress = progress};
    search.population.narration = narration;
    const Ending ending = run(&search, tuning->start);
    if (ending != ENDING_NO_MEMORY) {
        memcpy(order, search.population.best.at, scores->n * sizeof *order);
    }
    pool_free(&search.population.pool);
    return ending;
}
