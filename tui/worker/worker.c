#include "tui/worker/worker.h"

#include <stdlib.h>
#include <string.h>

#include "study/options/revise.h"
#include "study/run/early_check.h"
#include "tui/term/signals.h"
#include "tui/worker/opener.h"
#include "tui/worker/threads.h"

struct Worker {
    pthread_t thread;
    Progress progress;
    atomic_bool hurry; // it was cancelled twice

    pthread_mutex_t lock; // guards the next group
    pthread_cond_t changed;
    bool has_seek, has_opening, stopping;
    Seek seek;
    Settings opening;
    uint64_t opening_step;
    bool replaceable; // what is under way gives way to a new request
    bool replaced;
    WorkerReport report;

    // Only the thread uses these.
    Opener opener;
    SharedInstance *source;
    Run *run;
    Settings settings, wanted;
    bool previewed; // the screen was shown a preview of what is being opened
    uint64_t aim;   // where the run is or was heading: a step, or RUN_END
};

static void set_outcome(Worker *worker, WorkerOutcome outcome, const Error *error)
{
    pthread_mutex_lock(&worker->lock);
    if (outcome != WORK_QUIET && !worker->replaced) {
        worker->report.outcome = outcome;
        worker->report.error = error ? *error : (Error){""};
    }
    pthread_mutex_unlock(&worker->lock);
}

static void hand_over(void *context, Moment *moment)
{
    Worker *worker = context;
    pthread_mutex_lock(&worker->lock);
    Moment *unseen = worker->report.moment;
    worker->report.moment = moment;
    pthread_mutex_unlock(&worker->lock);
    moment_release(unseen);
    signals_wake();
}

static void show(void *context)
{
    Worker *worker = context;
    Moment *moment = moment_take(worker->source, worker->run, &worker->settings);
    if (!moment) {
        Error error;
        error_out_of_memory(&error);
        set_outcome(worker, WORK_FAILED, &error);
        return;
    }
    hand_over(worker, moment);
}

static void show_preview(void *context, Moment *preview)
{
    ((Worker *)context)->previewed = true;
    hand_over(context, preview);
}

static bool is_replaced(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    const bool replaced = worker->replaced;
    pthread_mutex_unlock(&worker->lock);
    return replaced;
}

static void seek_and_show(Worker *worker, const Seek *seek)
{
    if (!worker->run) {
        return;
    }
    const Seeker seeker = {worker->run, &worker->progress, show, worker};
    const WorkerOutcome outcome = seek_make(&seeker, seek);
    if (is_replaced(worker)) {
        worker->aim = seek->step;
    } else {
        worker->aim = run_has_ended(worker->run) ? RUN_END : run_stage(worker->run)->moves;
    }
    show(worker);
    set_outcome(worker, outcome, NULL);
}

// A search that was cut short because a newer request came is of no use.
static bool reopen(Worker *worker, bool reload, Error *error)
{
    if (reload && !algorithm_check_early(&worker->wanted, error)) {
        return false;
    }
    const OpenedRun next = opener_open(&worker->opener, reload ? NULL : worker->source,
                                       &worker->wanted, &worker->progress, &worker->hurry,
                                       (PreviewScreen){show_preview, worker}, error);
    const bool opened = next.run && !is_replaced(worker);
    opened_run_free(opened ? (OpenedRun){worker->source, worker->run} : next);
    if (opened) {
        worker->source = next.source;
        worker->run = next.run;
    }
    return opened;
}

// Esc ends a search, but the way to its result must still be made.
static void resume_after_search(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->progress.cancelled = worker->replaced || worker->stopping;
    pthread_mutex_unlock(&worker->lock);
}

static void open_wanted(Worker *worker, uint64_t step)
{
    threads_follow_settings(&worker->wanted);
    const uint64_t aim_before = worker->aim;
    if (step == STEP_SAME_END) {
        worker->aim = worker->aim == RUN_END ? RUN_END : 0;
    } else if (step != STEP_KEEP) {
        worker->aim = step;
    }
    // A learned order was found as the file was loaded, with the effort of that time.
    const bool relearns = worker->run && worker->source->instance->fit.learning.count > 0 &&
                          worker->settings.effort != worker->wanted.effort;
    const Reach reach = worker->run && !relearns ? revise_reach(&worker->settings, &worker->wanted)
                                                 : REACH_INSTANCE;
    worker->previewed = false;
    Error error = {""};
    const bool opened = reach >= REACH_ALGORITHM
                            ? reopen(worker, reach == REACH_INSTANCE, &error)
                            : run_update(worker->run, &worker->wanted, &worker->progress, &error);
    const bool cancelled = progress_cancelled(&worker->progress);
    if (!opened) {
        if (worker->previewed && worker->run) {
            show(worker);
        }
        worker->aim = is_replaced(worker) ? worker->aim : aim_before;
        set_outcome(worker, cancelled ? WORK_CANCELLED : WORK_FAILED, &error);
        return;
    }
    worker->settings = worker->wanted;
    if (cancelled && run_algorithm(worker->run)->search && !is_replaced(worker)) {
        set_outcome(worker, WORK_CUT_SHORT, NULL);
        resume_after_search(worker);
        worker->aim = RUN_END;
    }
    seek_and_show(worker, &(Seek){.kind = SEEKING_TO, .step = worker->aim});
}

// Called with the lock held, which it lets go while it works.
static void serve_request(Worker *worker)
{
    const bool opens = !worker->has_seek;
    const Seek seek = worker->seek;
    const uint64_t step = worker->opening_step;
    if (opens) {
        worker->wanted = worker->opening;
        worker->has_opening = false;
    }
    worker->has_seek = false;
    worker->replaceable = opens || seek.kind == SEEKING_TO;
    worker->replaced = worker->replaceable && worker->has_opening;
    worker->progress.label = NULL;
    worker->hurry = false;
    worker->progress.cancelled = worker->progress.cancelled || worker->replaced;
    pthread_mutex_unlock(&worker->lock);
    if (opens) {
        open_wanted(worker, step);
    } else {
        seek_and_show(worker, &seek);
    }
    pthread_mutex_lock(&worker->lock);
    worker->replaceable = false;
    worker->progress.cancelled = false;
}

static void *work(void *context)
{
    Worker *worker = context;
    pthread_mutex_lock(&worker->lock);
    while (!worker->stopping) {
        if (worker->has_seek || worker->has_opening) {
            serve_request(worker);
            continue;
        }
        if (worker->report.state != WORKER_IDLE) {
            worker->report.state = WORKER_IDLE;
            worker->progress.cancelled = false;
            pthread_cond_broadcast(&worker->changed);
            signals_wake();
        }
        pthread_cond_wait(&worker->changed, &worker->lock);
    }
    pthread_mutex_unlock(&worker->lock);
    return NULL;
}

Worker *worker_start(Error *error)
{
    Worker *worker = calloc(1, sizeof *worker);
    if (!worker) {
        error_out_of_memory(error);
        return NULL;
    }
    pthread_mutex_init(&worker->lock, NULL);
    pthread_cond_init(&worker->changed, NULL);
    const int failure = threads_start(&worker->thread, work, worker);
    if (failure) {
        error_set(error, "cannot start a thread: %s", strerror(failure));
        free(worker);
        return NULL;
    }
    return worker;
}

// Called with the lock held, which it lets go.
static void announce(Worker *worker, WorkerState state)
{
    if (worker->replaceable) {
        worker->replaced = true;
        worker->progress.cancelled = true;
    }
    worker->report.state = state;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->lock);
}

void worker_stop(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    worker->progress.cancelled = true;
    announce(worker, WORKER_IDLE);
    pthread_join(worker->thread, NULL);
    opener_close(&worker->opener);
    moment_release(worker->report.moment);
    run_close(worker->run);
    shared_instance_release(worker->source);
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->lock);
    free(worker);
}

void worker_open(Worker *worker, const Settings *settings, uint64_t step)
{
    pthread_mutex_lock(&worker->lock);
    worker->opening = *settings;
    worker->opening_step = worker->has_opening && step == STEP_KEEP ? worker->opening_step : step;
    worker->has_opening = true;
    // The newer settings were made from the ones that failed, and speak for themselves.
    worker->report.outcome = WORK_QUIET;
    announce(worker, WORKER_OPENING);
}

void worker_seek(Worker *worker, const Seek *seek)
{
    pthread_mutex_lock(&worker->lock);
    worker->seek = *seek;
    worker->has_seek = true;
    announce(worker, WORKER_SEEKING);
}

void worker_cancel(Worker *worker)
{
    pthread_mutex_lock(&worker->lock);
    if (worker->has_opening) {
        worker->report.outcome = WORK_CANCELLED;
    }
    worker->has_opening = false;
    worker->hurry = worker->progress.cancelled;
    worker->progress.cancelled = worker->report.state != WORKER_IDLE;
    pthread_mutex_unlock(&worker->lock);
}

WorkerReport worker_collect(Worker *worker, double deadline)
{
    pthread_mutex_lock(&worker->lock);
    while (worker->report.state != WORKER_IDLE &&
           threads_wait_until(&worker->changed, &worker->lock, deadline)) {
    }
    WorkerReport report = worker->report;
    worker->report.moment = NULL;
    if (report.state == WORKER_IDLE) {
        worker->report.outcome = WORK_QUIET;
    } else {
        report.outcome = WORK_QUIET;
    }
    pthread_mutex_unlock(&worker->lock);
    return report;
}

const Progress *worker_progress(const Worker *worker)
{
    return &worker->progress;
}
