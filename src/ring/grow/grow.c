#include "ring/grow/grow.h"

#include <string.h>

#include "ring/grow/replay.h"
#include "ring/grow/search.h"

static const char *const rules[RULE_COUNT] = {
    [RULE_SHARPEN] = "Sharpen: believe a pair more if its ends share neighbours, less if they have "
                     "better partners.",
    [RULE_GROW] = "Grow: add the vertex that leads to the best path, judged by its pairs with the "
                  "last k placed.",
    [RULE_JOIN] = "Join: link the pieces end to end, and close the ring.",
    [RULE_POLISH] =
        "Polish: move a vertex, or reverse or exchange stretches, while the score rises.",
    [RULE_REGROW] = "Regrow: open the weak joins and grow them again; keep what scores better.",
    [RULE_WEIGH] = "Weigh: settle each close call the way that most likely orders have it.",
};

static const char *const reasons[] = {
    [ENDING_LEVEL] = "Every order scores the same, so any will do.",
    [ENDING_SOUND] = "No weak join is left.",
    [ENDING_AGREED] = "A second order, grown from nothing, agrees at every join.",
    [ENDING_SETTLED] = "Regrowing the weakest joins no longer raises the score.",
    [ENDING_SPENT] = "Weak joins remain; more --effort may mend them.",
    [ENDING_HOPELESS] = "No band stands out: separate attempts agree on almost nothing.",
    [ENDING_CANCELLED] = "Cancelled: this is the best order so far.",
};

// The order that it finds is left in `pool`.
static Ending solve(const Scoring *scoring, const Tuning *tuning, Narration *narration,
                    Progress *progress, Pool *pool, Vertex **order)
{
    const size_t n = scoring->weights->n;
    PairScores *scores = POOL_ARRAY(pool, 1, PairScores);
    *order = POOL_ARRAY(pool, n, Vertex);
    if (pool->failed || !scores_make(scores, pool, scoring, tuning->seed, progress)) {
        return ENDING_NO_MEMORY;
    }
    if (narration) {
        narration->scores = scores;
    }
    if (!scores->is_level) {
        return search_order(scores, tuning, narration, progress, *order);
    }
    memcpy(*order, tuning->start ? tuning->start->order : scores->shuffled, n * sizeof **order);
    narration_start(narration, *order, reasons[ENDING_LEVEL]);
    return ENDING_LEVEL;
}

bool grow_order(const Scoring *scoring, const Tuning *tuning, Answer *answer, Progress *progress,
                Error *error)
{
    Pool pool = {0};
    Vertex *order = NULL;
    const bool ok = solve(scoring, tuning, NULL, progress, &pool, &order) != ENDING_NO_MEMORY;
    if (ok) {
        answer_set_order(answer, order);
        answer_link_all(answer, scoring->band.shape);
    }
    pool_free(&pool);
    return ok || error_out_of_memory(error);
}

static bool search(const Problem *problem, Journal *journal, Progress *progress, Error *error)
{
    Pool pool = {0};
    Vertex *order = NULL;
    Narration narration = {
        .journal = journal, .names = problem->names, .scoring = &problem->scoring};
    if (problem->profile) {
        journal_plot(journal, 1, problem->profile);
    }
    const Ending ending =
        solve(&problem->scoring, &problem->tuning, &narration, progress, &pool, &order);
    pool_free(&pool);
    if (ending == ENDING_NO_MEMORY) {
        return error_out_of_memory(error);
    }
    journal_finish(journal, RUN_DONE, "%s", reasons[ending]);
    return true;
}

const Algorithm grow_algorithm = {
    .name = "grow",
    .title = "Grow and polish",
    .summary = "Grows the order by beam search on the likelihood, then mends its weak joins.",
    .rules = rules,
    .rule_count = RULE_COUNT,
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_ORDER,
    .aim = AIM_HIGH_SCORE,
    .goal = GOAL_EXACT,
    .takes_start = true,
    .takes_effort = true,
    .search = search,
    .if_learned = &learned_algorithm,
};
