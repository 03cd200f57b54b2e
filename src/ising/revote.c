// Polls are centred, and count by how far they divide the sides. Otherwise unanimous and
// lopsided polls would pull every voter to the larger side.
#include "ising/revote.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

#include "base/vector.h"
#include "ising/model/majority_vote.h"
#include "step/pace.h"

enum { RULE_EIGENVECTOR, RULE_ALIGN, RULE_VOTE, RULE_STOP, RULE_COUNT };

static const char *const RULES[RULE_COUNT] = {
    [RULE_EIGENVECTOR] = "Split the voters by the top eigenvector of the votes.",
    [RULE_ALIGN] = "Align each poll with the sides; weigh it by how it divides them.",
    [RULE_VOTE] = "Move each voter to the side that its votes favour.",
    [RULE_STOP] = "Repeat until nobody moves.",
};

enum { MOST_ITERATIONS = 200, MOST_ROUNDS = 100 };

// The eigenvector has settled once an iteration moves it by less than this.
static const double SETTLED = 1e-3;

// A lean this small is a tie that rounding has spoiled.
static const double TIED = 1e-9;

typedef struct Revote {
    const Problem *problem;
    Stage *stage;
    double *vector; // of unit length
    double *leans;  // each voter's sum so far, in this iteration or round
    size_t iterations;
    size_t round; // from 1; 0 while the eigenvector is being found
    size_t poll;  // the next to align
} Revote;

// Returns whether the voter changed sides.
static bool take_side(const Revote *revote, Vertex v, double lean)
{
    int8_t *side = &revote->stage->answer.sides[v];
    const int8_t before = *side;
    if (fabs(lean) > TIED) {
        *side = lean > 0 ? 1 : -1;
    } else if (before == 0) {
        *side = majority_coin(revote->problem->tuning.seed, v);
    }
    return *side != before;
}

// The run lasts at least to the end of this round.
static void plan(const Revote *revote)
{
    Stage *stage = revote->stage;
    const size_t left = (revote->round == 0) + stage->samples.m - revote->poll + 1;
    stage->planned = stage->moves + (stage->status == RUN_GOING ? left : 0);
}

static void *start(const Workspace *workspace)
{
    const Problem *problem = workspace->problem;
    Revote *revote = POOL_ARRAY(workspace->state, 1, Revote);
    double *vector = POOL_ARRAY(workspace->state, problem->n, double);
    double *leans = POOL_ARRAY(workspace->state, problem->n, double);
    if (!majority_show_polls(workspace)) {
        return NULL;
    }
    *revote = (Revote){problem, workspace->stage, vector, leans, 0, 0, 0};
    Rng rng = rng_make(problem->tuning.seed, STREAM_ALGORITHM, 0);
    for (Vertex v = 0; v < problem->n; v++) {
        vector[v] = 2 * rng_uniform(&rng) - 1;
        if (problem->tuning.start) {
            take_side(revote, v, label_side(answer_label(problem->tuning.start, v)));
            revote->round = 1;
        }
    }
    plan(revote);
    answer_sort_by_label(&workspace->stage->answer);
    return revote;
}

// Adds to the leans one centred poll, times its inner product with the vector.
VECTORISED static void project(const Votes *votes, size_t poll, const double *vector, double *leans)
{
    const int8_t *values = votes_poll(votes, poll);
    const size_t n = votes->n;
    int32_t present = 0;
    int32_t total = 0;
    for (size_t v = 0; v < n; v++) {
        present += values[v] != 0;
        total += values[v];
    }
    Division centred = {.weight = 1, .midpoint = present ? (double)total / present : 0};
    enum { LANES = 32 };
    double lanes[LANES] = {0};
    size_t v = 0;
    for (; v + LANES <= n; v += LANES) {
        for (size_t i = 0; i < LANES; i++) {
            lanes[i] += division_lean(&centred, values[v + i]) * vector[v + i];
        }
    }
    double product = 0;
    for (; v < n; v++) {
        product += division_lean(&centred, values[v]) * vector[v];
    }
    for (size_t i = 0; i < LANES; i++) {
        product += lanes[i];
    }
    centred.weight = product;
    majority_lean(votes, poll, &centred, leans);
}

// Cuts the vector where that explains most of its spread. Its sign would halve a large side.
static void cut_vector(const Revote *revote)
{
    const size_t n = revote->problem->n;
    double *sorted = memcpy(revote->leans, revote->vector, n * sizeof *sorted);
    gsl_sort(sorted, 1, n);
    double below = 0; // the entries sum to 0, because the polls are centred
    double best = 0;
    double cut = 0;
    for (size_t count = 1; count < n; count++) {
        below += sorted[count - 1];
        const double explained = below * below / ((double)count * (double)(n - count));
        if (explained > best) {
            best = explained;
            cut = (sorted[count - 1] + sorted[count]) / 2;
        }
    }
    for (Vertex v = 0; v < n; v++) {
        take_side(revote, v, revote->vector[v] == 0 ? 0 : revote->vector[v] - cut);
        revote->leans[v] = 0;
    }
}

// One step of the power method.
static void iterate(Revote *revote, Move *record)
{
    const Votes *votes = revote->problem->votes;
    for (size_t poll = 0; poll < votes->m; poll++) {
        project(votes, poll, revote->vector, revote->leans);
    }
    double squares = 0;
    for (size_t v = 0; v < votes->n; v++) {
        squares += revote->leans[v] * revote->leans[v];
    }
    const double shrink = squares > 0 ? 1 / sqrt(squares) : 0;
    double change = 0;
    for (Vertex v = 0; v < votes->n; v++) {
        const double entry = revote->leans[v] * shrink;
        change += (entry - revote->vector[v]) * (entry - revote->vector[v]);
        revote->vector[v] = entry;
        revote->leans[v] = 0;
        take_side(revote, v, entry);
    }
    revote->iterations++;
    if (sqrt(change) < SETTLED || revote->iterations == MOST_ITERATIONS) {
        cut_vector(revote);
        revote->round = 1;
        stage_end_phase(revote->stage);
    }
    if (record) {
        const size_t plus = majority_plus(revote->stage->answer.sides, votes->n);
        move_begin(
            record, RULE_EIGENVECTOR,
            "After %zu pass%s over the polls, the eigenvector%s splits the voters %zu to %zu.",
            revote->iterations, revote->iterations == 1 ? "" : "es",
            revote->round ? " is ready, and" : " so far", plus, votes->n - plus);
        move_add_fact(record, "change", "%.4f", sqrt(change));
    }
}

static void describe_poll(const Revote *revote, size_t poll, const Division *division, Move *move)
{
    move_begin(move, RULE_ALIGN,
               "In poll %s, yea got %zu of %zu on side +1 and %zu of %zu on side -1, so ",
               names_at(revote->problem->polls, (Vertex)poll), division->yeas[1],
               division->present[1], division->yeas[0], division->present[0]);
    const char *outcome = division->weight < 0 ? "negated" : "kept";
    if (division->weight == 0) {
        TEXT_APPEND(move->sentence, "it counts for nothing.");
    } else {
        TEXT_APPEND(move->sentence, "it is %s, with weight %.2f.", outcome, fabs(division->weight));
    }
    move_add_fact(move, "poll", "%zu of %zu", poll + 1, revote->problem->votes->m);
    move_add_fact(move, "alignment", "%s", outcome);
    move_add_fact(move, "weight", "%.2f", fabs(division->weight));
    move_add_fact(move, "round", "%zu", revote->round);
}

static void align(Revote *revote, Move *record)
{
    const Votes *votes = revote->problem->votes;
    const size_t poll = revote->poll++;
    const Division division = majority_divide(votes, poll, revote->stage->answer.sides);
    majority_lean(votes, poll, &division, revote->leans);
    revote->stage->alignment[poll] = division.weight < 0 ? -1 : 1;
    if (record) {
        describe_poll(revote, poll, &division, record);
    }
}

// Call it before the voters move.
static void list_voters(const Revote *revote, Move *move)
{
    const int8_t *sides = revote->stage->answer.sides;
    RankedPair kept[MOVE_CANDIDATES];
    TopK closest = {kept, 0, MOVE_CANDIDATES};
    for (Vertex v = 0; v < revote->problem->n; v++) {
        top_k_offer(&closest, majority_ranked(v, sides[v] * revote->leans[v]));
    }
    top_k_sort(&closest);
    move->candidates_title = "least loyal voters";
    move->score_title = "lean";
    for (size_t i = 0; i < closest.count; i++) {
        const Vertex v = kept[i].pair.v;
        const double loyalty = -kept[i].score;
        const bool moves = loyalty < -TIED;
        const char *fate = moves ? "moves to" : loyalty > TIED ? "stays" : "tied, so stays";
        move_add_candidate(move, v, revote->leans[v], moves, "%s %+d", fate,
                           moves ? -sides[v] : sides[v]);
    }
    move->candidates_weighed = revote->problem->n;
}

static void vote(Revote *revote, Move *record)
{
    Stage *stage = revote->stage;
    const size_t n = revote->problem->n;
    if (record) {
        move_begin(record, RULE_VOTE, "In round %zu, ", revote->round);
        list_voters(revote, record);
    }
    size_t moved = 0;
    size_t ties = 0;
    Vertex mover = NO_VERTEX;
    for (Vertex v = 0; v < n; v++) {
        if (take_side(revote, v, revote->leans[v])) {
            moved++;
            mover = v;
        }
        ties += fabs(revote->leans[v]) <= TIED;
    }
    stage_end_phase(stage);
    if (moved == 0 || revote->round == MOST_ROUNDS) {
        const size_t plus = majority_plus(stage->answer.sides, n);
        stage_finish(stage, RUN_DONE,
                     "%s in round %zu, which leaves %zu on side +1 and %zu on side -1",
                     moved ? "Voting is cut off" : "Nobody moves", revote->round, plus, n - plus);
        if (ties > 0) {
            TEXT_APPEND(stage->reason, ", with %zu that the votes cannot place", ties);
        }
        TEXT_APPEND(stage->reason, ".");
    }
    if (record && stage->status != RUN_GOING) {
        record->rule = RULE_STOP;
        TEXT_FORMAT(record->sentence, "%s", stage->reason);
    } else if (record && moved == 1) {
        record->subject = mover;
        TEXT_APPEND(record->sentence, "only %s changes sides.",
                    mention(revote->problem->names, mover).text);
    } else if (record) {
        TEXT_APPEND(record->sentence, "%zu voters change sides.", moved);
    }
    memset(revote->leans, 0, n * sizeof *revote->leans);
    revote->round++;
    revote->poll = 0;
}

static void advance(void *state, const Pace *pace)
{
    Revote *revote = state;
    Stage *stage = revote->stage;
    const size_t m = stage->samples.m;
    const uint64_t first = stage->moves;
    do {
        stage->moves++;
        if (revote->round == 0) {
            iterate(revote, pace->record);
        } else if (revote->poll < m) {
            align(revote, pace->record);
        } else {
            vote(revote, pace->record);
        }
        progress_report(pace->progress, "counting votes", (double)revote->poll, (double)m);
    } while (pace_continues(pace, stage, first));
    plan(revote);
    answer_sort_by_label(&stage->answer);
}

const Algorithm ising_revote = {
    .name = "revote",
    .title = "Vote until stable",
    .summary = "Starts from the top eigenvector, then aligns and votes until nobody changes sides.",
    .rules = RULES,
    .rule_count = RULE_COUNT,
    .problems = SOLVES(PROBLEM_VOTES),
    .answer = ANSWER_LABELS,
    .aim = AIM_HIGH_SCORE,
    .goal = GOAL_SAMPLES,
    .takes_start = true,
    .start = start,
    .advance = advance,
};
