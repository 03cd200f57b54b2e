#include "study/method/outside.h"

#include "step/mention.h"
#include "step/pace.h"

enum { RULE_TAKE, RULE_PLACE, RULE_COUNT, RIVALS_LISTED = 8 };

typedef struct Outside {
    const Problem *problem;
    const Answer *given;
    Stage *stage;
} Outside;

static const char *const rules[RULE_COUNT] = {
    [RULE_TAKE] = "Take the answer as it was given.",
    [RULE_PLACE] = "Lay an order out from its first vertex on. A vertex's gain is the score of its "
                   "pairs with those just before it.",
};

static void *start(const Workspace *workspace)
{
    const Problem *problem = workspace->problem;
    Stage *stage = workspace->stage;
    Outside *outside = POOL_ARRAY(workspace->state, 1, Outside);
    answer_clone(&stage->answer, workspace->state, problem->tuning.start);
    if (!pool_ok(workspace->state, workspace->error)) {
        return NULL;
    }
    *outside = (Outside){problem, problem->tuning.start, stage};
    if (stage->answer.kind != ANSWER_ORDER) {
        stage_finish(stage, RUN_DONE, "The answer came from outside.");
        return outside;
    }
    for (Vertex v = 0; v < problem->n; v++) {
        answer_place(&stage->answer, v, v);
        stage->answer.linked[v] = false;
    }
    stage->planned = problem->n;
    return outside;
}

// Keeps the best few, highest gain first.
static void offer_rival(Candidate *best, size_t *count, Candidate rival)
{
    size_t at = *count;
    for (; at > 0 && best[at - 1].score < rival.score; at--) {
        best[at] = best[at - 1];
    }
    best[at] = rival;
    *count += *count < RIVALS_LISTED;
}

// The vertex at `place` has just been put there, so it and all after it were the candidates.
static void describe(const Outside *outside, size_t place, Move *move)
{
    const Problem *problem = outside->problem;
    const Answer *answer = &outside->stage->answer;
    const Vertex chosen = answer->order[place];
    const Mention name = mention(problem->names, chosen);
    if (place == 0) {
        move_begin(move, RULE_TAKE, "The order begins at %s.", name.text);
        move->subject = chosen;
        return;
    }
    const float gain = (float)score_gain(&problem->scoring, answer, place - 1, chosen);
    Candidate best[RIVALS_LISTED + 1];
    size_t count = 0, better = 0;
    for (size_t other = place; other < answer->n; other++) {
        const Vertex v = answer->order[other];
        const float score = (float)score_gain(&problem->scoring, answer, place - 1, v);
        better += score > gain;
        offer_rival(best, &count, (Candidate){.vertex = v, .score = score});
    }
    const size_t left = answer->n - place;
    move_begin(move, RULE_PLACE, "The order goes on to %s, with a gain of %.3g: ", name.text, gain);
    if (better == 0) {
        TEXT_APPEND(move->sentence, left > 1 ? "no rival has more." : "it is the last.");
    } else {
        TEXT_APPEND(move->sentence, "%zu rival%s more, and %s has %.3g.", better,
                    better == 1 ? " has" : "s have", mention(problem->names, best[0].vertex).text,
                    best[0].score);
    }
    for (size_t i = 0; i < count; i++) {
        const size_t given_place = outside->given->position[best[i].vertex];
        move_add_candidate(move, best[i].vertex, best[i].score, given_place == place,
                           "given place %zu", given_place + 1);
    }
    if (better >= count) {
        move_add_candidate(move, chosen, gain, true, "given place %zu", place + 1);
    }
    for (size_t lag = 1; lag <= problem->scoring.band.k && lag <= place; lag++) {
        move_add_cell(move, chosen, answer->order[place - lag]);
    }
    move->subject = chosen;
    move->anchor = answer->order[place - 1];
    move->candidates_title = "unplaced vertices";
    move->score_title = "gain";
    move->candidates_weighed = left;
}

static void advance(void *state, const Pace *pace)
{
    const Outside *outside = state;
    const Answer *given = outside->given;
    Stage *stage = outside->stage;
    for (const uint64_t first = stage->moves;
         stage->moves == first || pace_continues(pace, stage, first);) {
        const size_t place = (size_t)stage->moves++;
        answer_place(&stage->answer, place, given->order[place]);
        if (place > 0) {
            stage->answer.linked[place - 1] = given->linked[place - 1];
        }
        if (pace->record) {
            describe(outside, place, pace->record);
        }
        if (place + 1 == given->n) {
            stage->answer.linked[place] = given->linked[place];
            stage_finish(stage, RUN_DONE, "The order came from outside.");
        }
    }
}

#define OUTSIDE \
    .rules = rules, .rule_count = RULE_COUNT, .problems = ~0U, .goal = GOAL_COUNT, \
    .outside = true, .takes_communities = true, .start = start, .advance = advance

const Algorithm answer_algorithm = {
    .name = "answer",
    .title = "from a file",
    .summary = "The answer given with --answer.",
    OUTSIDE,
};

const Algorithm method_algorithm = {
    .name = "method",
    .title = "your own",
    .summary = "The command given with --method.",
    OUTSIDE,
};
