#include "ising/model/majority_vote.h"

#include "base/vector.h"

VECTORISED static Overlap count_overlap(const int8_t *first, const int8_t *second, size_t n)
{
    uint32_t same = 0;
    uint32_t different = 0;
    for (size_t v = 0; v < n; v++) {
        same += first[v] * second[v] > 0;
        different += first[v] * second[v] < 0;
    }
    return (Overlap){same, different};
}

Overlap majority_overlap(const int8_t *first, const int8_t *second, size_t n)
{
    return count_overlap(first, second, n);
}

size_t majority_plus(const int8_t *signs, size_t n)
{
    size_t plus = 0;
    for (size_t v = 0; v < n; v++) {
        plus += signs[v] > 0;
    }
    return plus;
}

int8_t majority_sign(const Votes *votes, size_t poll)
{
    const Overlap overlap = majority_overlap(votes->values, votes_poll(votes, poll), votes->n);
    return overlap.same < overlap.different ? -1 : 1;
}

void majority_count(const Votes *votes, size_t poll, int32_t *tally, Answer *answer)
{
    const int8_t *values = votes_poll(votes, poll);
    const int sign = majority_sign(votes, poll);
    const size_t n = votes->n;
    int8_t *sides = answer->sides;
    for (size_t v = 0; v < n; v++) {
        tally[v] += sign * values[v];
        const int8_t majority = (int8_t)((tally[v] > 0) - (tally[v] < 0));
        sides[v] = majority ? majority : sides[v];
    }
}

int8_t majority_coin(uint64_t seed, Vertex v)
{
    Rng rng = rng_make(seed, STREAM_TIES, v);
    return rng_next(&rng) >> 63 ? 1 : -1;
}

bool majority_show_polls(const Workspace *workspace)
{
    Stage *stage = workspace->stage;
    stage->samples = *workspace->problem->votes;
    stage->samples_done = stage->samples.m;
    stage->alignment = POOL_ARRAY(workspace->state, stage->samples.m, int8_t);
    return pool_ok(workspace->state, workspace->error) &&
           pool_ok(workspace->tables, workspace->error);
}

static const char *poll_noun(const Problem *problem)
{
    return problem->kind == PROBLEM_VOTES ? "poll" : "sample";
}

static void describe_alignment(const Problem *problem, const Stage *stage, size_t poll, Move *move,
                               size_t rule)
{
    const Votes *votes = &stage->samples;
    const Overlap overlap = majority_overlap(votes->values, votes_poll(votes, poll), votes->n);
    const char *outcome = stage->alignment[poll] > 0 ? "kept" : "negated";
    if (problem->kind == PROBLEM_VOTES) {
        move_begin(move, rule, "Poll %s", names_at(problem->polls, (Vertex)poll));
    } else {
        move_begin(move, rule, "Sample %zu", poll + 1);
    }
    if (poll == 0) {
        TEXT_APPEND(move->sentence, " comes first, so it is kept as the reference for the others.");
    } else {
        TEXT_APPEND(move->sentence,
                    " agrees with the first on %zu and differs on %zu, so it is %s.", overlap.same,
                    overlap.different, outcome);
    }
    move_add_fact(move, poll_noun(problem), "%zu of %zu", poll + 1, votes->m);
    move_add_fact(move, "inner product", "%+.0f", (double)overlap.same - (double)overlap.different);
    move_add_fact(move, "alignment", "%s", outcome);
}

void majority_align(const Problem *problem, Stage *stage, size_t poll, Move *record, size_t rule)
{
    const Votes *votes = &stage->samples;
    stage->alignment[poll] = majority_sign(votes, poll);
    stage->moves++;
    if (poll + 1 == votes->m) {
        stage_end_phase(stage);
    }
    if (record) {
        describe_alignment(problem, stage, poll, record, rule);
    }
}

static void list_closest_votes(const Votes *votes, const Stage *stage, const int32_t *tally,
                               Move *move)
{
    RankedPair kept[MOVE_CANDIDATES];
    TopK closest = {kept, 0, MOVE_CANDIDATES};
    for (Vertex v = 0; v < votes->n; v++) {
        top_k_offer(&closest, majority_ranked(v, fabs((double)tally[v])));
    }
    top_k_sort(&closest);
    move->candidates_title = "closest votes";
    move->score_title = "tally";
    for (size_t i = 0; i < closest.count; i++) {
        const Vertex v = kept[i].pair.v;
        size_t counts[3] = {0};
        for (size_t poll = 0; poll < votes->m; poll++) {
            counts[1 + stage->alignment[poll] * votes_poll(votes, poll)[v]]++;
        }
        move_add_candidate(move, v, tally[v], false, "%zu for +1, %zu for -1%s", counts[2],
                           counts[0], tally[v] ? "" : ": a coin");
    }
    move->candidates_weighed = votes->n;
}

void majority_decide(const Problem *problem, Stage *stage, const int32_t *tally, Move *record,
                     size_t rule)
{
    const Votes *votes = &stage->samples;
    size_t ties = 0;
    for (Vertex v = 0; v < votes->n; v++) {
        if (tally[v] == 0) {
            stage->answer.sides[v] = majority_coin(problem->tuning.seed, v);
            ties++;
        }
    }
    const size_t plus = majority_plus(stage->answer.sides, votes->n);
    char tie_note[80] = "";
    if (ties > 0) {
        TEXT_FORMAT(tie_note, ", with %zu tie%s broken at random", ties, text_plural(ties));
    }
    stage->moves++;
    stage_finish(stage, RUN_DONE, "The vote of %zu %s%s puts %zu on side +1 and %zu on side -1%s.",
                 votes->m, poll_noun(problem), text_plural(votes->m), plus, votes->n - plus,
                 tie_note);
    if (record) {
        move_begin(record, rule, "%s", stage->reason);
        list_closest_votes(votes, stage, tally, record);
        move_add_fact(record, "sides", "%zu and %zu", plus, votes->n - plus);
        move_add_fact(record, "ties", "%zu", ties);
    }
}

VECTORISED static Division count_division(const int8_t *values, const int8_t *sides, size_t n)
{
    uint32_t present_minus = 0, present_plus = 0, yeas_minus = 0, yeas_plus = 0;
    for (size_t v = 0; v < n; v++) {
        present_minus += (sides[v] < 0) & (values[v] != 0);
        present_plus += (sides[v] > 0) & (values[v] != 0);
        yeas_minus += (sides[v] < 0) & (values[v] > 0);
        yeas_plus += (sides[v] > 0) & (values[v] > 0);
    }
    return (Division){.present = {present_minus, present_plus}, .yeas = {yeas_minus, yeas_plus}};
}

Division majority_divide(const Votes *votes, size_t poll, const int8_t *sides)
{
    Division division = count_division(votes_poll(votes, poll), sides, votes->n);
    if (division.present[0] > 0 && division.present[1] > 0) {
        const double minus = (double)division.yeas[0] / (double)division.present[0];
        const double plus = (double)division.yeas[1] / (double)division.present[1];
        division.weight = plus - minus;
        division.midpoint = plus + minus - 1;
    }
    return division;
}

VECTORISED static void add_leans(const int8_t *restrict values, size_t n, Division division,
                                 double *restrict leans)
{
    for (size_t v = 0; v < n; v++) {
        leans[v] += division_lean(&division, values[v]);
    }
}

void majority_lean(const Votes *votes, size_t poll, const Division *division, double *leans)
{
    add_leans(votes_poll(votes, poll), votes->n, *division, leans);
}

double majority_explained(const Votes *votes, const int8_t *sides)
{
    double explained = 0;
    for (size_t poll = 0; poll < votes->m; poll++) {
        const Division division = majority_divide(votes, poll, sides);
        if (division.weight != 0) {
            const double minus = (double)division.present[0];
            const double plus = (double)division.present[1];
            explained += 4 * division.weight * division.weight * (minus * plus / (minus + plus));
        }
    }
    return explained;
}
