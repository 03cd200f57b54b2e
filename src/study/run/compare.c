#include "study/run/compare.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "graph/difference.h"
#include "study/options/revise.h"
#include "study/run/run.h"

enum { POLL_NANOSECONDS = 5000000 };

// Algorithms know nothing of time limits, so a second thread cancels one that overruns.
typedef struct TimeLimit {
    Progress inner;
    Progress *outer;
    double deadline;
    size_t done, count; // rows
    atomic_bool finished;
} TimeLimit;

static void *enforce_limit(void *argument)
{
    TimeLimit *limit = argument;
    while (!limit->finished) {
        const double done = (double)limit->done + limit->inner.fraction;
        if (!progress_report(limit->outer, "comparing", done, (double)limit->count) ||
            progress_clock() > limit->deadline) {
            limit->inner.cancelled = true;
        }
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
    }
    return NULL;
}

static void refuse(CompareRow *row, const char *reason)
{
    row->outcome = COMPARE_REFUSED;
    TEXT_FORMAT(row->reason, "%s", reason);
}

static void measure(Comparison *comparison, CompareRow *row, Run *run)
{
    const Instance *instance = run_instance(run);
    const Answer *answer = &run_stage(run)->answer;
    Difference difference = {0};
    if (instance_truth(instance) && !difference_count(&difference, &instance->truth, answer,
                                                      instance->problem.scoring.band.k)) {
        refuse(row, "out of memory");
    }
    comparison->total = difference.total;
    row->kind = answer->kind;
    row->missed = difference.missed;
    row->spurious = difference.spurious;
    row->score = run_score(run);
}

static void run_row(Comparison *comparison, CompareRow *row, const Instance *instance,
                    const Settings *settings, TimeLimit *limit)
{
    Error error;
    const double began = progress_clock();
    Run *run = run_open(instance, settings, RUN_UNWATCHED, &limit->inner, &error);
    row->seconds = row->algorithm == &answer_algorithm ? NAN : progress_clock() - began;
    const bool capped = limit->inner.cancelled;
    if (capped && progress_cancelled(limit->outer)) {
        row->outcome = COMPARE_CANCELLED;
        TEXT_FORMAT(row->reason, "%s", run ? "" : error.text);
    } else if (!run) {
        refuse(row, capped ? "it had no answer at the time limit" : error.text);
    } else {
        const Stage *stage = run_stage(run);
        row->seconds += run_learning_seconds(run);
        row->outcome = capped                         ? COMPARE_CAPPED
                       : stage->status == RUN_STOPPED ? COMPARE_STOPPED
                                                      : COMPARE_DONE;
        TEXT_FORMAT(row->reason, "%s",
                    capped ? "It was cut short at the time limit, which --timeout raises."
                           : stage->reason);
        measure(comparison, row, run);
    }
    run_close(run);
}

static void list_rows(Comparison *comparison, const Instance *instance, const Settings *settings)
{
    const Problem *problem = &instance->problem;
    const Algorithm *list[COMPARE_ROWS] = {&answer_algorithm};
    const size_t answers = instance->given.n > 0;
    *comparison = (Comparison){
        .count = answers + algorithm_list(settings, problem->kind, list + answers),
        .has_truth = instance_truth(instance) != NULL,
        .seconds = settings->given[OPTION_TIMEOUT] ? settings->timeout : COMPARE_SECONDS};
    if (comparison->has_truth) {
        comparison->truth_score = instance->kind->score(problem, &instance->truth);
    }
    for (size_t i = 0; i < comparison->count; i++) {
        Error error;
        comparison->rows[i] = (CompareRow){.algorithm = list[i], .seconds = NAN};
        if (!algorithm_applies(list[i], problem, &error)) {
            refuse(&comparison->rows[i], error.text);
        }
    }
}

// An outside method may hang, and samplers take longest, so they go last.
static int lateness(const Algorithm *algorithm)
{
    return algorithm == &method_algorithm ? 2 : algorithm->aim == AIM_SAMPLE;
}

static CompareRow *next_row(Comparison *comparison)
{
    CompareRow *next = NULL;
    for (size_t i = 0; i < comparison->count; i++) {
        CompareRow *row = &comparison->rows[i];
        if (row->outcome == COMPARE_WAITING &&
            (!next || lateness(row->algorithm) < lateness(next->algorithm))) {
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
                 CompareListener listener, Progress *progress, Error *error)
{
    Problem problem;
    if (!instance_problem(instance, settings, &problem, error)) {
        return false;
    }
    Settings *own = malloc(sizeof *own);
    if (!own) {
        return error_out_of_memory(error);
    }
    list_rows(comparison, instance, settings);
    size_t done = 0;
    for (CompareRow *row = next_row(comparison); row; row = next_row(comparison)) {
        if (progress_cancelled(progress)) {
            row->outcome = COMPARE_CANCELLED;
            continue;
        }
        row->outcome = COMPARE_RUNNING;
        announce(comparison, listener);
        *own = *settings;
        compare_row_settings(row, own);
        own->timeout = own->given[OPTION_TIMEOUT] ? own->timeout : COMPARE_METHOD_SECONDS;
        // An outside method keeps its own time.
        const double seconds = row->algorithm->outside ? INFINITY : comparison->seconds;
        TimeLimit limit = {.outer = progress,
                           .deadline = progress_clock() + seconds,
                           .done = done++,
                           .count = comparison->count};
        pthread_t thread;
        if (pthread_create(&thread, NULL, enforce_limit, &limit) != 0) {
            refuse(row, "no thread could be started");
            continue;
        }
        run_row(comparison, row, instance, own, &limit);
        limit.finished = true;
        pthread_join(thread, NULL);
    }
    free(own);
    announce(comparison, listener);
    return true;
}

void compare_row_settings(const CompareRow *row, Settings *settings)
{
    revise_forget_run(settings);
    settings_unset(settings, OPTION_STEP);
    if (row->algorithm != &answer_algorithm) {
        settings_unset(settings, OPTION_ANSWER);
        settings_set(settings, "algo", row->algorithm->name, NULL);
        if (!row->algorithm->takes_start) {
            settings_unset(settings, OPTION_START);
        }
    }
}

const char *compare_status_name(CompareStatus status)
{
    static const char *const names[] = {
        [COMPARE_WAITING] = "waiting",  [COMPARE_RUNNING] = "running",
        [COMPARE_REFUSED] = "failed",   [COMPARE_CANCELLED] = "cancelled",
        [COMPARE_DONE] = "done",        [COMPARE_STOPPED] = "stopped",
        [COMPARE_CAPPED] = "cut short",
    };
    return names[status];
}

const char *compare_row_remark(const CompareRow *row)
{
    const size_t length = strlen(row->algorithm->name);
    if (strncmp(row->reason, row->algorithm->name, length) == 0 && row->reason[length] == ' ') {
        return row->reason + length + 1;
    }
    return *row->reason ? row->reason : compare_status_name(row->outcome);
}
