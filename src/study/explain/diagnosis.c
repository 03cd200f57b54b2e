#include "study/explain/diagnosis.h"

#include <stdlib.h>

#include "ring/structure/band_test.h"
#include "ring/structure/confidence.h"
#include "study/explain/input_words.h"
#include "study/explain/ring_words.h"
#include "study/explain/stop_remedy.h"

enum { MOST_IN_A_LOCAL_DEFECT = 12 };

const char *diagnosis_verdict_name(const Diagnosis *diagnosis)
{
    static const char *const names[] = {
        [VERDICT_EXACT] = "exact",
        [VERDICT_INFORMATION_LIMIT] = "information-limit",
        [VERDICT_SEARCH_FAILURE] = "search-failure",
        [VERDICT_WRONG_SCORE] = "wrong-score",
        [VERDICT_RULE_STOP] = "rule-stop",
        [VERDICT_RELAXATION_GAP] = "relaxation-gap",
        [VERDICT_NO_TRUTH] = "no-truth",
        [VERDICT_UNFINISHED] = "unfinished",
    };
    return diagnosis->verdict == VERDICT_SIDES ? sides_verdict_name(diagnosis->sides.verdict)
                                               : names[diagnosis->verdict];
}

static Verdict verdict_of_sides(SidesVerdict verdict)
{
    switch (verdict) {
    case SIDES_EXACT:
        return VERDICT_EXACT;
    case SIDES_INFORMATION_LIMIT:
        return VERDICT_INFORMATION_LIMIT;
    case SIDES_SEARCH_FAILURE:
        return VERDICT_SEARCH_FAILURE;
    case SIDES_NO_TRUTH:
        return VERDICT_NO_TRUTH;
    default:
        return VERDICT_SIDES;
    }
}

static bool diagnose_sides(Diagnosis *diagnosis, const Snapshot *snapshot, const Settings *settings,
                           Progress *progress, Error *error)
{
    const Stage *stage = &snapshot->stage;
    const SidesDiagnosis *sides = &diagnosis->sides;
    Problem problem;
    if (!instance_problem(diagnosis->instance, settings, &problem, error) ||
        !sides_diagnose(&diagnosis->sides, &diagnosis->pool, &problem, snapshot->algorithm, stage,
                        diagnosis->truth, progress, error)) {
        return false;
    }
    diagnosis->truth_score = sides->truth_score;
    diagnosis->input = sides->input;
    if (stage->status == RUN_GOING) {
        return true;
    }
    diagnosis->verdict = verdict_of_sides(sides->verdict);
    diagnosis->noise = !sides->beyond_noise;
    TEXT_FORMAT(diagnosis->sentence, "%s", sides->sentence);
    lines_add(&diagnosis->advice, "%s", sides->advice);
    diagnosis->evidence = sides->evidence;
    // Samples may err freely. It is their vote that puts a vertex on the wrong side.
    if (diagnosis->truth && sides->count > 0 && stage->alignment) {
        diagnosis->first_wrong = (WrongMove){stage->moves, snapshot->move, {true, NO_VERTEX, 0}};
        if (!snapshot->has_move) {
            move_begin(&diagnosis->first_wrong.move, 0, "%s", stage->reason);
        }
    }
    return true;
}

// A file's fit has its own test. Where the laws are known the score itself is the evidence, though
// laws that were only stated may be wrong.
static bool could_be_noise(Diagnosis *diagnosis, const Settings *settings)
{
    const Instance *instance = diagnosis->instance;
    const Scoring *scoring = &instance->problem.scoring;
    if (instance->structure.no_band || (!instance->drawn && settings->model == MODEL_NONE)) {
        return instance->structure.no_band;
    }
    return diagnosis->score <= log_order_count(diagnosis->answer.n, 1, scoring->band.shape) ||
           (!instance->drawn &&
            !band_beats_noise(&instance->observed, &diagnosis->answer,
                              scoring->likelihood.slope < 0 ? -1 : 1, &diagnosis->pool));
}

// A file may hold outliers, and its fit knows more than the score that the joins are weighed by.
static bool weigh_places(Diagnosis *diagnosis, const Answer *order, Progress *progress,
                         Error *error)
{
    const Instance *instance = diagnosis->instance;
    if (!joins_rank(&diagnosis->joins, &diagnosis->pool, &instance->problem.scoring, order,
                    !instance->drawn, progress, error)) {
        return false;
    }
    if (!instance->drawn) {
        confidence_find(diagnosis->joins.confidence, &instance->fit, &instance->observed, order);
    }
    return true;
}

static bool judge_order(Diagnosis *diagnosis, const Answer *order, const Difference *difference,
                        Progress *progress, Error *error)
{
    const Scoring *scoring = &diagnosis->instance->problem.scoring;
    if (!diagnosis->truth) {
        diagnosis->verdict = VERDICT_NO_TRUTH;
        return diagnosis->noise || weigh_places(diagnosis, order, progress, error);
    }
    const bool whole = answer_is_whole(order) && answer_is_whole(diagnosis->truth) &&
                       order->linked[order->n - 1] == diagnosis->truth->linked[order->n - 1];
    if (whole ? !defects_of_order(&diagnosis->defects, &diagnosis->pool, scoring, diagnosis->truth,
                                  order)
              : !defects_of_difference(&diagnosis->defects, &diagnosis->pool, scoring,
                                       diagnosis->truth, difference)) {
        return error_out_of_memory(error);
    }
    if (whole && diagnosis->defects.score_change == 0) {
        diagnosis->truth_score = diagnosis->score;
    }
    diagnosis->verdict = VERDICT_SEARCH_FAILURE; // until attribute_error() shows otherwise
    return true;
}

static bool split_difference(Diagnosis *diagnosis, const Difference *difference)
{
    return !diagnosis->truth || defects_of_difference(&diagnosis->defects, &diagnosis->pool,
                                                      &diagnosis->instance->problem.scoring,
                                                      diagnosis->truth, difference);
}

static bool measure_gap(Diagnosis *diagnosis, const Difference *difference)
{
    const Problem *problem = &diagnosis->instance->problem;
    diagnosis->verdict = VERDICT_RELAXATION_GAP;
    return gap_measure(&diagnosis->gap, &diagnosis->pool, &problem->scoring.band,
                       &diagnosis->answer) &&
           split_difference(diagnosis, difference) &&
           (!diagnosis->truth ||
            gap_find_cycle(&diagnosis->gap, &diagnosis->pool, problem->n, difference));
}

static bool judge_finished(Diagnosis *diagnosis, const Snapshot *snapshot, const Settings *settings,
                           Progress *progress, Error *error)
{
    Answer order = diagnosis->answer;
    if (order.kind == ANSWER_EDGES &&
        !gap_find_order(&order, &diagnosis->pool, &diagnosis->instance->problem.scoring.band,
                        &diagnosis->answer)) {
        return error_out_of_memory(error);
    }
    if (order.n == 0) {
        diagnosis->noise = diagnosis->instance->structure.no_band;
        return measure_gap(diagnosis, &snapshot->difference) || error_out_of_memory(error);
    }
    diagnosis->answer = order;
    diagnosis->noise = could_be_noise(diagnosis, settings);
    return judge_order(diagnosis, &order, &snapshot->difference, progress, error);
}

static bool blame_greedy(Diagnosis *diagnosis, const Snapshot *snapshot, const Settings *settings,
                         Progress *progress, Error *error)
{
    const bool stopped = snapshot->stage.status == RUN_STOPPED;
    if (snapshot->algorithm->aim != AIM_RULES ||
        (!stopped && (snapshot->edited || diagnosis->defects.count == 0))) {
        return true;
    }
    return blame_find(&diagnosis->blame, &diagnosis->pool, &diagnosis->instance->problem.scoring,
                      settings->seed, diagnosis->truth, &diagnosis->answer, progress, error);
}

// Errors that fit no simple kind are best read as runs and jumps, once they are most of the whole.
static bool is_mostly_tangled(const Diagnosis *diagnosis)
{
    size_t tangled = 0;
    for (size_t i = 0; i < diagnosis->defects.count; i++) {
        const Defect *defect = &diagnosis->defects.at[i];
        if (defect->kind == DEFECT_OTHER && defect->vertex_count > MOST_IN_A_LOCAL_DEFECT) {
            tangled += defect->edges.red_count;
        }
    }
    return 2 * tangled > diagnosis->missed;
}

static bool measure_order(Diagnosis *diagnosis, RunStatus status)
{
    const Scoring *scoring = &diagnosis->instance->problem.scoring;
    const Answer *answer = &diagnosis->answer;
    if (!diagnosis->truth || answer->kind != ANSWER_ORDER) {
        return true;
    }
    if (!runs_find(&diagnosis->runs, &diagnosis->pool, scoring, diagnosis->truth, answer)) {
        return false;
    }
    diagnosis->by_jumps =
        status == RUN_DONE && diagnosis->runs.jump_count > 0 && is_mostly_tangled(diagnosis);
    return status != RUN_DONE ||
           alignment_find(&diagnosis->alignment, diagnosis->truth, answer, scoring->band.shape);
}

static bool has_better_rival(const Joins *joins)
{
    for (size_t i = 0; i < joins->count; i++) {
        if (joins->weak[i].rival.margin < 0 && joins->weak[i].rival.kind != RIVAL_CUT) {
            return true;
        }
    }
    return false;
}

static bool attribute_error(Diagnosis *diagnosis, const Snapshot *snapshot,
                            const Settings *settings, Progress *progress, Error *error)
{
    static const Verdict verdicts[] = {[CAUSE_SEARCH] = VERDICT_SEARCH_FAILURE,
                                       [CAUSE_SCORE] = VERDICT_WRONG_SCORE,
                                       [CAUSE_DATA] = VERDICT_INFORMATION_LIMIT};
    if (!diagnosis->truth && has_better_rival(&diagnosis->joins)) {
        attribution_try_searches(&diagnosis->attribution, snapshot, settings, progress);
    }
    if (!diagnosis->truth || diagnosis->verdict == VERDICT_EXACT ||
        diagnosis->verdict == VERDICT_UNFINISHED) {
        return true;
    }
    const bool ordered = diagnosis_is_of_wrong_order(diagnosis);
    if (!attribution_find(&diagnosis->attribution, snapshot, &diagnosis->answer,
                          ordered ? diagnosis->score - diagnosis->truth_score : NAN, settings,
                          progress, error)) {
        return false;
    }
    if (ordered) {
        diagnosis->verdict = verdicts[diagnosis->attribution.cause];
    }
    if (diagnosis->verdict == VERDICT_RULE_STOP) {
        stop_try_remedy(diagnosis, settings, progress);
    }
    return true;
}

static bool diagnose_ring(Diagnosis *diagnosis, const Snapshot *snapshot, const Settings *settings,
                          Progress *progress, Error *error)
{
    const Instance *instance = diagnosis->instance;
    const Difference *difference = &snapshot->difference;
    const RunStatus status = snapshot->stage.status;
    if (diagnosis->truth) {
        diagnosis->truth_score = difference->exact
                                     ? diagnosis->score
                                     : score_answer(&instance->problem.scoring, diagnosis->truth);
        diagnosis->planted = difference->total;
        diagnosis->missed = difference->missed;
        diagnosis->spurious = difference->spurious;
    }
    bool ok = input_report(&diagnosis->report, &instance->observed) || error_out_of_memory(error);
    if (status != RUN_DONE) {
        diagnosis->verdict = status == RUN_STOPPED ? VERDICT_RULE_STOP : VERDICT_UNFINISHED;
        diagnosis->noise = instance->structure.no_band;
        ok = ok && (status == RUN_GOING || split_difference(diagnosis, difference) ||
                    error_out_of_memory(error));
    } else if (diagnosis->truth && difference->exact) {
        diagnosis->verdict = VERDICT_EXACT;
    } else {
        ok = ok && judge_finished(diagnosis, snapshot, settings, progress, error);
    }
    if (!ok || !(measure_order(diagnosis, status) || error_out_of_memory(error)) ||
        !blame_greedy(diagnosis, snapshot, settings, progress, error) ||
        !attribute_error(diagnosis, snapshot, settings, progress, error)) {
        return false;
    }
    diagnosis_word_verdict(diagnosis, snapshot);
    diagnosis_word_input(diagnosis);
    return true;
}

Diagnosis *diagnosis_make(const Snapshot *snapshot, const Settings *settings, Progress *progress,
                          Error *error)
{
    Diagnosis *diagnosis = calloc(1, sizeof *diagnosis);
    if (!diagnosis) {
        error_out_of_memory(error);
        return NULL;
    }
    diagnosis->instance = snapshot->instance;
    diagnosis->truth = settings->hide_truth ? NULL : instance_truth(snapshot->instance);
    diagnosis->step = snapshot->stage.moves;
    diagnosis->score = snapshot->score;
    diagnosis->truth_score = NAN;
    diagnosis->verdict = VERDICT_UNFINISHED;
    TEXT_FORMAT(diagnosis->sentence, "The run has not ended, so there is no answer to judge yet.");
    answer_clone(&diagnosis->answer, &diagnosis->pool, &snapshot->stage.answer);
    const bool ok = pool_ok(&diagnosis->pool, error) &&
                    (diagnosis->answer.kind == ANSWER_LABELS
                         ? diagnose_sides(diagnosis, snapshot, settings, progress, error)
                         : diagnose_ring(diagnosis, snapshot, settings, progress, error)) &&
                    pool_ok(&diagnosis->pool, error);
    if (!ok) {
        diagnosis_free(diagnosis);
        return NULL;
    }
    return diagnosis;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    if (diagnosis) {
        pool_free(&diagnosis->pool);
        free(diagnosis);
    }
}

bool diagnosis_trace(Diagnosis *diagnosis, Run *run, const Settings *settings, Progress *progress,
                     Error *error)
{
    if (!diagnosis->truth || diagnosis->step == 0 || diagnosis->answer.kind == ANSWER_LABELS ||
        diagnosis->verdict == VERDICT_EXACT || diagnosis->verdict == VERDICT_UNFINISHED) {
        return true;
    }
    Run *own = run ? NULL : run_open(diagnosis->instance, settings, RUN_STEPPED, progress, error);
    if (!run && !own) {
        return false;
    }
    run = run ? run : own;
    run_seek(run, diagnosis->step, progress);
    const bool ok =
        diagnosis_first_wrong(&diagnosis->first_wrong, run, progress) || error_out_of_memory(error);
    run_close(own);
    return ok && progress_ok(progress, error);
}
