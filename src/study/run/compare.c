#include "study/run/compare.h"

#include <pthread.h>
#include <time.h>

#include "graph/difference.h"
#include "step/timeline.h"
#include "study/options/revise.h"
#include "study/run/algorithms.h"

enum { WATCH_NANOSECONDS = 5000000 };

// Algorithms know nothing of time limits, so a second thread cancels one that overruns.
typedef struct Watch {
    Progress inner;
    Progress *outer;
    double deadline;
    size_t done, count; // rows
    atomic_bool finished;
} Watch;

static void *keep_watch(void *argument)
{
    Watch *watch = argument;
    while (!watch->finished) {
        const double done = (double)watch->done + watch->inner.fraction;
        if (!progress_report(watch->outer, "comparing", done, (double)watch->count) ||
            progress_clock() > watch->deadline) {
            watch->inner.cancelled = true;
        }
        nanosleep(&(struct timespec){.tv_nsec = WATCH_NANOSECONDS}, NULL);
    }
    return NULL;
}

static void refuse(CompareRow *row, const char *reason)
{
    row->outcome = COMPARE_REFUSED;
    TEXT_FORMAT(row->reason, "%s", reason);
}

static void measure(CompareRow *row, const Instance *instance, const Answer *answer)
{
    Difference difference = {0};
    if (instance_truth(instance) && !difference_count(&difference, &instance->truth, answer,
                                                      instance->problem.scoring.band.k)) {
        refuse(row, "out of memory");
    }
    row->total = difference.total;
    row->missed = difference.missed;
    row->spurious = difference.spurious;
    row->score = instance->kind->score(&instance->problem, answer);
}

static void run_row(CompareRow *row, const Instance *instance, Problem problem, Watch *watch)
{
    Error error;
    problem.tuning.start = row->algorithm->takes_start ? problem.tuning.start : NULL;
    const double began = progress_clock();
    Timeline *timeline =
        timeline_open(row->algorithm, &problem, false, (Interventions){0}, &watch->inner, &error);
    if (timeline) {
        timeline_seek(timeline, UINT64_MAX, &watch->inner);
    }
    row->seconds = progress_clock() - began;
    const bool capped = watch->inner.cancelled;
    if (capped && progress_cancelled(watch->outer)) {
        row->outcome = COMPARE_CANCELLED;
    } else if (!timeline) {
        refuse(row, capped ? "it had no answer at the time limit" : error.text);
    } else {
        const Stage *stage = timeline_stage(timeline);
        row->outcome = capped                         ? COMPARE_CAPPED
                       : stage->status == RUN_STOPPED ? COMPARE_STOPPED
                                                      : COMPARE_DONE;
        TEXT_FORMAT(row->reason, "%s",
                    capped ? "It was cut short at the time limit; open it to let it finish."
                           : stage->reason);
        measure(row, instance, &stage->answer);
    }
    timeline_close(timeline);
}

static void list_rows(Comparison *comparison, const Instance *instance, const Problem *problem)
{
    *comparison = (Comparison){.has_truth = instance_truth(instance) != NULL};
    if (comparison->has_truth) {
        comparison->truth_score = instance->kind->score(problem, &instance->truth);
    }
    if (instance->given.n) {
        CompareRow *row = &comparison->rows[comparison->count++];
        *row = (CompareRow){
            .outcome = COMPARE_DONE, .reason = "It was read from a file.", .seconds = NAN};
        measure(row, instance, &instance->given);
    }
    for (size_t i = 0; algorithm_at(i) && comparison->count < COMPARE_ROWS; i++) {
        if (algorithm_at(i)->problems & SOLVES(problem->kind)) {
            Error error;
            CompareRow *row = &comparison->rows[comparison->count++];
            row->algorithm = algorithm_at(i);
            if (!algorithm_applies(row->algorithm, problem, &error)) {
                refuse(row, error.text);
            }
        }
    }
}

// Samplers take longest, so they go last.
static CompareRow *next_row(Comparison *comparison)
{
    CompareRow *next = NULL;
    for (size_t i = 0; i < comparison->count; i++) {
        CompareRow *row = &comparison->rows[i];
        if (row->outcome == COMPARE_WAITING &&
            (!next || (next->algorithm->takes_beta && !row->algorithm->takes_beta))) {
            next = row;
        }
    }
    return next;
}

static void announce(const Comparison *comparison, CompareListener listener)
{
    if (listener.changed) {
        listener.changed(comparison, listener.context);
    }
}

bool compare_run(Comparison *comparison, const Instance *instance, const Settings *settings,
                 double seconds, CompareListener listener, Progress *progress, Error *error)
{
    Problem problem;
    if (!instance_problem(instance, settings, &problem, error)) {
        return false;
    }
    list_rows(comparison, instance, &problem);
    size_t done = 0;
    for (CompareRow *row = next_row(comparison); row; row = next_row(comparison)) {
        if (progress_cancelled(progress)) {
            row->outcome = COMPARE_CANCELLED;
            continue;
        }
        row->outcome = COMPARE_RUNNING;
        announce(comparison, listener);
        Watch watch = {.outer = progress,
                       .deadline = progress_clock() + seconds,
                       .done = done++,
                       .count = comparison->count};
        pthread_t thread;
        if (pthread_create(&thread, NULL, keep_watch, &watch) != 0) {
            refuse(row, "no thread could be started");
            continue;
        }
        run_row(row, instance, problem, &watch);
        watch.finished = true;
        pthread_join(thread, NULL);
    }
    announce(comparison, listener);
    return true;
}

void compare_row_settings(const CompareRow *row, Settings *settings)
{
    revise_forget_run(settings);
    settings_unset(settings, OPTION_STEP);
    if (row->algorithm) {
        settings_unset(settings, OPTION_ANSWER);
        settings_set(settings, "algo", row->algorithm->name, NULL);
        if (!row->algorithm->takes_start) {
            settings_unset(settings, OPTION_START);
        }
    }
}
