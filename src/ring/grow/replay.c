#include "ring/grow/replay.h"

#include "ring/common/piece_moves.h"
#include "ring/grow/search.h"

_Static_assert((int)LEARN_GROW == RULE_GROW && (int)LEARN_JOIN == RULE_JOIN,
               "the narration of growing serves both lists of rules");

static const char *const rules[] = {
    [LEARN_START] = "Start: take a first order from matching pieces, or from the principal axes.",
    [LEARN_GROW] = "Grow: or add the vertex that leads to the best path, one at a time.",
    [LEARN_JOIN] = "Join: link the pieces end to end.",
    [LEARN_PROFILE] = "Learn: estimate the mean weight at each lag, and from it the score.",
    [LEARN_MOVE] = "Move: shift a vertex, or reverse or exchange stretches, while the score rises.",
    [LEARN_CHOOSE] = "Choose: keep the start, and the shape, that best predict the weights.",
    [LEARN_AVERAGE] = "Average: put each vertex at its mean place over many likely orders.",
    [LEARN_CUT] = "Cut: set strays aside, break where nothing joins, and order each piece alone.",
};

static bool show_growth(const Problem *problem, const LearningStep *step, Journal *journal,
                        Progress *progress)
{
    Pool pool = {0};
    Scoring scoring = problem->scoring;
    scoring.band.shape = step->shape;
    PairScores *scores = POOL_ARRAY(&pool, 1, PairScores);
    Narration narration = {
        .journal = journal, .names = problem->names, .scoring = &scoring, .scores = scores};
    const bool shown =
        scores && scores_make(scores, &pool, &scoring, problem->tuning.seed, progress) &&
        !scores->is_level &&
        search_retell(scores, step->order, problem->tuning.seed, &narration, progress);
    pool_free(&pool);
    return shown;
}

static bool replay(const Problem *problem, Journal *journal, Progress *progress, Error *error)
{

    const Learning *learning = &problem->learning;
    for (size_t i = 0; i < learning->count; i++) {
        const LearningStep *step = &learning->steps[i];
        if (i == 0 && step->rule == LEARN_GROW && learning->count > 1 &&
            show_growth(problem, step, journal, progress)) {
            journal_end_phase(journal);
            continue;
        }
        journal_order(journal, step->order, NULL);
        for (size_t link = i == 0 ? 0 : problem->n - 1; link < problem->n; link++) {
            journal_link(journal, link, link + 1 < problem->n || step->shape == SHAPE_RING);
        }
        if (step->profile.series_count > 0) {
            journal_plot(journal, 0, &step->profile);
        }
        Move *move = journal_move(journal);
        if (move) {
            move_begin(move, step->rule, "%s", step->sentence);
        }
        if (i + 1 < learning->count && step[1].rule != LEARN_MOVE) {
            journal_end_phase(journal);
        }
    }
    if (problem->pieces) {
        journal_end_phase(journal);
        journal_finish(journal, RUN_DONE,
                       "Each piece has the order that best predicts its own weights.");
        return piece_moves_enter(journal, problem, LEARN_CUT) || error_out_of_memory(error);
    }
    journal_finish(journal, RUN_DONE,
                   "Of all the orders tried, this one best predicts the weights.");
    return true;
}

const Algorithm learned_algorithm = {
    .name = "grow",
    .title = "Learn and order",
    .summary = "Learns how weight falls with the lag, and improves the order under it, in turn.",
    .rules = rules,
    .rule_count = COUNT_OF(rules),
    .problems = SOLVES(PROBLEM_RING),
    .answer = ANSWER_ORDER,
    .aim = AIM_HIGH_SCORE,
    .goal = GOAL_EXACT,
    .takes_start = true,
    .takes_effort = true,
    .search = replay,
};
