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

static bool wants_preview(void *context)
{
    const Opener *opener = context;
    return !*opener->settings.algo && !*opener->settings.answer && !*opener->settings.method &&
           progress_clock() >= opener->next_preview;
}

// Previews take at most about a fifth of the time.
static void take_preview(void *context, Instance *preview)
{
    Opener *opener = context;
    const double began = progress_clock();
    Error error;
    Settings settings = opener->settings;
    settings.change_count = 0;
    OpenedRun opened = {shared_instance_make(preview, &error), NULL};
    opened.run = opened.source ? run_open(preview, &settings, RUN_STEPPED, NULL, &error) : NULL;
    if (opened.run) {
        run_seek(opened.run, RUN_END, NULL);
        Moment *moment = moment_take(opened.source, opened.run, &opener->settings);
        pthread_mutex_lock(&opener->lock);
        moment_release(opener->preview);
        opener->preview = moment;
        pthread_mutex_unlock(&opener->lock);
    }
    opened_run_free(opened);
    opener->next_preview = began + 5 * (progress_clock() - began);
}

static void *open_run(void *context)
{
    Opener *opener = context;
    const Settings *settings = &opener->settings;
    OpenedRun *result = &opener->result;
    threads_follow_settings(settings);
    if (!result->source) {
        const PreviewWatcher watcher = {wants_preview, take_preview, opener, false};
        result->source =
            shared_instance_load(settings, &watcher, &opener->progress, &opener->error);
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
static bool watch(Opener *opener, Progress *progress, const atomic_bool *hurry,
                  PreviewScreen screen)
{
    double deadline = INFINITY;
    pthread_mutex_lock(&opener->lock);
    while (opener->working && progress_clock() < deadline) {
        if (!progress_report(progress, opener->progress.label, opener->progress.fraction, 1)) {
            opener->progress.cancelled = true;
            const bool has_answer = opener->awaited && opener->searching && !*hurry;
            deadline = has_answer ? INFINITY : fmin(deadline, progress_clock() + grace_seconds);
        }
        if (opener->preview && opener->awaited) {
            screen.show(screen.context, opener->preview);
            opener->preview = NULL;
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
        moment_release(opener->preview);
        opener->preview = NULL;
        pthread_cond_destroy(&opener->ended);
        pthread_mutex_destroy(&opener->lock);
    }
    opener->started = false;
}

OpenedRun opener_open(Opener *opener, SharedInstance *source, const Settings *settings,
                      Progress *progress, const atomic_bool *hurry, PreviewScreen screen,
                      Error *error)
{
    if (opener->started && !watch(opener, progress, hurry, screen)) {
        return (OpenedRun){0};
    }
    opener_close(opener);
    *opener =
        (Opener){.working = true, .awaited = true, .settings = *settings, .result.source = source};
    if (source) {
        source->holders++;
    }
    pthread_mutex_init(&opener->lock, NULL);
    pthread_cond_init(&opener->ended, NULL);
    opener->started = threads_start(&opener->thread, open_run, opener) == 0;
    if (!opener->started) {
        open_run(opener);
    }
    if (!watch(opener, progress, hurry, screen)) {
        return (OpenedRun){0};
    }
    opener_close(opener);
    *error = opener->error;
    return opener->result;
}
