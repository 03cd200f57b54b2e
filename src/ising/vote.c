#include "ising/vote.h"

#include "ising/model/majority_vote.h"
#include "step/pace.h"

enum { RULE_REFERENCE, RULE_ALIGN, RULE_VOTE, RULE_COUNT };

static const char *const RULES[RULE_COUNT] = {
    [RULE_REFERENCE] = "Take the first poll as the reference.",
    [RULE_ALIGN] = "Negate each poll that mostly differs from it.",
    [RULE_VOTE] = "Give each voter the majority of its aligned votes.",
};

typedef struct Count {
    const Problem *problem;
    Stage *stage;
    int32_t *tally;
} Count;

static void *start(const Workspace *workspace)
{
    const Problem *problem = workspace->problem;
    Count *count = POOL_ARRAY(workspace->state, 1, Count);
    int32_t *tally = POOL_ARRAY(workspace->state, problem->n, int32_t);
    if (!majority_show_polls(workspace)) {
        return NULL;
    }
    *count = (Count){problem, workspace->stage, tally};
    workspace->stage->planned = problem->votes->m + 1;
    return count;
}

static void advance(void *state, const Pace *pace)
{
    const Count *count = state;
    const Votes *votes = count->problem->votes;
    Stage *stage = count->stage;
    const uint64_t first = stage->moves;
    do {
        const size_t poll = stage->moves;
        if (poll < votes->m) {
            majority_count(votes, poll, count->tally, &stage->answer);
            majority_align(count->problem, stage, poll, pace->record,
                           poll ? RULE_ALIGN : RULE_REFERENCE);
        } else {
            majority_decide(count->problem, stage, count->tally, pace->record, RULE_VOTE);
        }
        progress_report(pace->progress, "counting votes", (double)poll, (double)votes->m);
    } while (pace_continues(pace, stage, first));
    answer_sort_by_label(&stage->answer);
}

const Algorithm ising_vote = {
    .name = "vote",
    .title = "Align and vote",
    .summary = "The paper's rule: aligns every poll with the first, then takes majorities.",
    .rules = RULES,
    .rule_count = RULE_COUNT,
    .problems = SOLVES(PROBLEM_VOTES),
    .answer = ANSWER_LABELS,
    .goal = GOAL_SAMPLES,
    .start = start,
    .advance = advance,
};
