#include "tui/worker/moment.h"

#include <stdlib.h>

#include "tui/term/spool.h"

SharedInstance *shared_instance_load(const Settings *settings, const PreviewWatcher *watcher,
                                     Progress *progress, Error *error)
{
    Instance *instance = spool_rewind(settings, error)
                             ? instance_load_watched(settings, watcher, progress, error)
                             : NULL;
    if (!instance || !progress_ok(progress, error)) {
        instance_free(instance);
        return NULL;
    }
    return shared_instance_make(instance, error);
}

SharedInstance *shared_instance_make(Instance *instance, Error *error)
{
    FigureCache *cache = figure_cache_make();
    SharedInstance *source =
        cache && figure_cache_fill(cache, instance) ? malloc(sizeof *source) : NULL;
    if (!source) {
        figure_cache_free(cache);
        instance_free(instance);
        error_out_of_memory(error);
        return NULL;
    }
    *source = (SharedInstance){1, instance, cache};
    return source;
}

void shared_instance_release(SharedInstance *source)
{
    if (source && --source->holders == 0) {
        figure_cache_free(source->cache);
        instance_free(source->instance);
        free(source);
    }
}

Moment *moment_take(SharedInstance *source, Run *run, const Settings *settings)
{
    Snapshot *snapshot = snapshot_take(run);
    Moment *moment = snapshot ? malloc(sizeof *moment) : NULL;
    if (!moment) {
        snapshot_free(snapshot);
        return NULL;
    }
    source->holders++;
    moment->holders = 1;
    moment->source = source;
    moment->settings = *settings;
    moment->snapshot = snapshot;
    // A chain takes up a new beta with its next move, but the screen should show it at once.
    for (size_t i = 0; i < settings->change_count; i++) {
        const Change *change = &settings->changes[i];
        if (change->kind == CHANGE_BETA && change->step == snapshot->stage.moves) {
            snapshot->stage.beta = change->value;
        }
    }
    moment->at_end = run_has_ended(run);
    moment->judgement = diagnosis_judge_move(source->instance, run_stage(run), run_move(run));
    return moment;
}

Moment *moment_hold(Moment *moment)
{
    moment->holders++;
    return moment;
}

void moment_release(Moment *moment)
{
    if (moment && --moment->holders == 0) {
        snapshot_free(moment->snapshot);
        shared_instance_release(moment->source);
        free(moment);
    }
}
