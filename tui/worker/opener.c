#include "tui/worker/opener.h"

#include <math.h>

#include "study/run/algorithms.h"
#include "tui/worker/threads.h"

// Work that stops within the grace can say why in its own words.
static const double watch_seconds = 0.02, grace_seconds = 0.1;

void opened_run_free(OpenedRun opened)
{
    run_close(opened.run);
    shared_instance_release(opened.source);
}

static void *open_run(void *context)
{
    Opener *opener = context;
    const Settings *settings = &opener->settings;
    OpenedRun *result = &opener->result;
    threads_follow_settings(settings);
    if (!result->source) {
        result->source = shared_instance_load(settings, &opener->progress, &opener->error);
    }
    if (result->source) {
        opener->searching = algorithm_named(settings)->search != NULL;
        result->run = run_open(result->source->instance, settings, RUN_TRACED, &opener->progress,
                               &opener->error);
    }
    pthread_mutex_lock(&opener->lock);
    const bool awaited = opener->awaited;
    opener->working = false;
    pthread_cond_signal(&opener->ended);
    pthread_mutex_unlock(&opener->lock);
    if (!awaited) {
        opened_run_free(*result);
    }
    return NULL;
}

// Passes the progress up, and a cancellation down. False if the work is left.
static bool watch(Opener *opener, Progress *progress, const atomic_bool *hurry)
{
    double deadline = INFINITY;
    pthread_mutex_lock(&opener->lock);
    while (opener->working && progress_clock() < deadline) {
        if (!progress_report(progress, opener->progress.label, opener->progress.fraction, 1)) {
            opener->progress.cancelled = true;
            const bool has_answer = opener->awaited && opener->searching && !*hurry;
            deadline = has_answer ? INFINITY : fmin(deadline, progress_clock() + grace_seconds);
        }
        threads_wait_until(&opener->ended, &opener->lock, progress_clock() + watch_seconds);
    }
    const bool ended = !opener->working;
    opener->awaited = false;
    pthread_mutex_unlock(&opener->lock);
    return ended;
}

void opener_close(Opener *opener)
{
    if (opener->started) {
        pthread_join(opener->thread, NULL);
        pthread_cond_destroy(&opener->ended);
        pthread_mutex_destroy(&opener->lock);
    }
    opener->started = false;
}

OpenedRun opener_open(Opener *opener, SharedInstance *source, const Settings *settings,
                      Progress *progress, const atomic_bool *hurry, Error *error)
{
    if (opener->started && !watch(opener, progress, hurry)) {
        return (OpenedRun){0};
    }
    opener_close(opener);
    *opener = (Opener){.working = true, .awaited = true, .settings = *settings, .result = {source}};
    if (source) {
        source->holders++;
    }
    pthread_mutex_init(&opener->lock, NULL);
    pthread_cond_init(&opener->ended, NULL);
    opener->started = threads_start(&opener->thread, open_run, opener) == 0;
    if (!opener->started) {
        open_run(opener);
    }
    if (!watch(opener, progress, hurry)) {
        return (OpenedRun){0};
    }
    opener_close(opener);
    *error = opener->error;
    return opener->result;
}
