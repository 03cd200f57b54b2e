#include "study/run/run.h"

#include <stdlib.h>

#include "step/timeline.h"
#include "study/method/method.h"
#include "study/run/algorithms.h"
#include "study/run/edits.h"

struct Run {
    const Instance *instance;
    const Algorithm *algorithm;
    MethodResult method;
    Pool method_pool;
    Problem problem;
    RunMode mode;
    Timeline *timeline;
    double seconds;
    bool replays; // the algorithm shows a search that was made while the score was learned
    Scorer scorer;

    Edits edits;
    size_t edits_made; // past the algorithm's end, the next two replace the timeline's
    Stage edited;
    Move edit_move;
    Pool edit_pool;

    // Points stand at the multiples of `stride`, as far as the run has ever been.
    Trace history;
    uint64_t stride;
    size_t most_points;
    Trace shown;
};

static bool choose_algorithm(Run *run, const Settings *settings, Progress *progress, Error *error)
{
    const Algorithm *algorithm = run->algorithm = algorithm_choose(settings, &run->problem, error);
    const Answer **start = &run->problem.tuning.start;
    if (algorithm == &answer_algorithm) {
        *start = &run->instance->given;
        return true;
    }
    if (algorithm && *start && !algorithm->takes_start) {
        return error_set(error, "%s cannot begin from --start", algorithm->name);
    }
    if (algorithm == &method_algorithm) {
        *start = &run->method.answer;
        return method_run(run->instance, settings, &run->method_pool, &run->method, progress,
                          error);
    }
    return algorithm != NULL;
}

static bool resolve_edits(const Run *run, const Settings *settings, Edits *edits, Error *error)
{
    const Algorithm *algorithm = run->algorithm;
    const AnswerKind kind =
        algorithm->outside ? run->problem.tuning.start->kind : algorithm->answer;
    return edits_resolve(edits, settings, run->instance, algorithm, kind, error);
}

static Timeline *open_timeline(Run *run, const Edits *edits, Progress *progress, Error *error)
{
    const double began = progress_clock();
    Timeline *timeline = timeline_open(run->algorithm, &run->problem, run->mode != RUN_UNWATCHED,
                                       edits_interventions(edits), progress, error);
    run->seconds = progress_clock() - began + (run->timeline ? 0 : run->seconds);
    return timeline;
}

// Measuring a large instance costs more than its moves do, so it gets fewer points.
static void start_history(Run *run)
{
    const Problem *problem = &run->problem;
    const Stage *stage = timeline_stage(run->timeline);
    const size_t cost = problem->graph   ? weights_entries(problem->graph)
                        : problem->votes ? problem->votes->n * problem->votes->m
                                         : 20 * problem->n;
    run->most_points = TRACE_POINTS;
    while (run->most_points > 32 && run->most_points * cost > 200000000) {
        run->most_points /= 2;
    }
    run->stride = 1 + (stage->planned ? stage->planned : problem->n) / run->most_points;
    trace_start(&run->history, run->instance, stage);
}

Run *run_open(const Instance *instance, const Settings *settings, RunMode mode, Progress *progress,
              Error *error)
{
    Run *run = calloc(1, sizeof *run);
    if (!run) {
        error_out_of_memory(error);
        return NULL;
    }
    run->instance = instance;
    run->mode = mode;
    const double began = progress_clock();
    if (instance_problem(instance, settings, &run->problem, error) &&
        choose_algorithm(run, settings, progress, error) &&
        resolve_edits(run, settings, &run->edits, error)) {
        run->seconds = progress_clock() - began;
        run->timeline = open_timeline(run, &run->edits, progress, error);
    }
    if (!run->timeline) {
        run_close(run);
        return NULL;
    }
    const Algorithm *named = algorithm_named(settings);
    run->replays = named && named->if_learned == run->algorithm;
    start_history(run);
    run_seek(run, mode == RUN_UNWATCHED ? RUN_END : 0, progress);
    return run;
}

void run_close(Run *run)
{
    if (run) {
        timeline_close(run->timeline);
        pool_free(&run->scorer.pool);
        pool_free(&run->edit_pool);
        pool_free(&run->method_pool);
        free(run);
    }
}

static void seek_timeline(Run *run, uint64_t step, Progress *progress)
{
    const double began = progress_clock();
    timeline_seek(run->timeline, step, progress);
    run->seconds += progress_clock() - began;
}

static void thin_history(Run *run)
{
    Trace *history = &run->history;
    history->count /= 2;
    run->stride *= 2;
    for (size_t i = 0; i < history->count; i++) {
        history->steps[i] = history->steps[2 * i];
        for (size_t curve = 0; curve < history->curve_count; curve++) {
            history->values[curve][i] = history->values[curve][2 * i];
        }
    }
}

// Visits each point up to `step` that has not been measured.
static void extend_history(Run *run, uint64_t step, Progress *progress)
{
    Trace *history = &run->history;
    const Stage *stage = timeline_stage(run->timeline);
    for (uint64_t next = history->count * run->stride; next <= step; next += run->stride) {
        seek_timeline(run, next, progress);
        if (stage->moves != next) {
            return;
        }
        if (history->count == run->most_points) {
            thin_history(run);
        }
        trace_measure(history, history->count++, run->instance, stage, &run->scorer);
        if (progress_cancelled(progress)) {
            return;
        }
    }
}

static void make_edits(Run *run, size_t count)
{
    pool_free(&run->edit_pool);
    run->edits_made = 0;
    run->edited = *timeline_stage(run->timeline);
    Answer *answer = &run->edited.answer;
    if (count == 0 || !answer_clone(answer, &run->edit_pool, answer)) {
        return;
    }
    for (size_t i = 0; i + 1 < count; i++) {
        edit_apply(run->edits.hand[i], answer);
    }
    const HandEdit last = run->edits.hand[count - 1];
    const double before = scorer_score(&run->scorer, &run->problem, answer);
    const char *idle = edit_apply(last, answer);
    const Move *ending = timeline_move(run->timeline);
    run->edit_move.rule = ending ? ending->rule : 0;
    edit_describe(last, run->problem.names, idle,
                  scorer_score(&run->scorer, &run->problem, answer) - before, &run->edit_move);
    run->edited.moves += count;
    run->edited.planned = run->edited.moves - count + run->edits.hand_count;
    run->edited.phase_start = run->edited.moves;
    run->edits_made = count;
}

void run_seek(Run *run, uint64_t step, Progress *progress)
{
    const Stage *stage = timeline_stage(run->timeline);
    if (run->mode == RUN_TRACED) {
        extend_history(run, step, progress);
    }
    seek_timeline(run, step, progress);
    const uint64_t beyond =
        stage->status != RUN_GOING && step > stage->moves ? step - stage->moves : 0;
    make_edits(run, beyond < run->edits.hand_count ? (size_t)beyond : run->edits.hand_count);
}

void run_next_phase(Run *run, Progress *progress)
{
    const Stage *stage = timeline_stage(run->timeline);
    if (stage->status != RUN_GOING) {
        run_seek(run, run_stage(run)->moves + 1, progress);
        return;
    }
    timeline_next_phase(run->timeline, progress);
    if (!progress_cancelled(progress)) {
        run_seek(run, stage->moves, progress);
    }
}

void run_previous_phase(Run *run, Progress *progress)
{
    const Stage *stage = run_stage(run);
    if (stage->moves > 0 && stage->phase_start == stage->moves) {
        run_seek(run, stage->moves - 1, progress);
    }
    run_seek(run, run_stage(run)->phase_start, progress);
}

bool run_update(Run *run, const Settings *settings, Progress *progress, Error *error)
{
    Edits edits;
    if (!resolve_edits(run, settings, &edits, error)) {
        return false;
    }
    const uint64_t step = run_stage(run)->moves;
    const uint64_t changed =
        intervention_difference(edits_interventions(&run->edits), edits_interventions(&edits));
    if (changed != UINT64_MAX && run->algorithm->search) {
        Timeline *timeline = open_timeline(run, &edits, progress, error);
        if (!timeline) {
            return false;
        }
        timeline_close(run->timeline);
        run->timeline = timeline;
        start_history(run);
    } else if (!timeline_intervene(run->timeline, edits_interventions(&edits), error)) {
        return false;
    }
    if (changed / run->stride < run->history.count) {
        run->history.count = (size_t)(changed / run->stride) + 1;
    }
    run->edits = edits;
    run_seek(run, step, progress);
    return true;
}

const Instance *run_instance(const Run *run)
{
    return run->instance;
}

const Algorithm *run_algorithm(const Run *run)
{
    return run->algorithm;
}

const Stage *run_stage(const Run *run)
{
    return run->edits_made ? &run->edited : timeline_stage(run->timeline);
}

const Move *run_move(const Run *run)
{
    return run->edits_made ? &run->edit_move : timeline_move(run->timeline);
}

const Trace *run_trace(Run *run)
{
    const Stage *stage = run_stage(run);
    Trace *shown = &run->shown;
    *shown = run->history;
    while (shown->count > 0 && shown->steps[shown->count - 1] > stage->moves) {
        shown->count--;
    }
    if (shown->count > 0 && shown->steps[shown->count - 1] < stage->moves &&
        run->most_points == TRACE_POINTS) {
        trace_measure(shown, shown->count++, run->instance, stage, &run->scorer);
    }
    return shown;
}

bool run_has_ended(const Run *run)
{
    return run_stage(run)->status != RUN_GOING && run->edits_made == run->edits.hand_count;
}

bool run_is_edited(const Run *run)
{
    return run->edits_made > 0;
}

double run_score(Run *run)
{
    return scorer_score(&run->scorer, &run->problem, &run_stage(run)->answer);
}

double run_learning_seconds(const Run *run)
{
    return run->replays ? run->instance->learning_seconds : 0;
}

double run_seconds(const Run *run)
{
    return run->seconds + run_learning_seconds(run);
}

const char *run_last_words(const Run *run)
{
    return run->method.last_words;
}
