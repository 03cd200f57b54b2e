#include "cli/command.h"

#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/trace.h"
#include "io/text/path.h"
#include "io/write/output.h"
#include "study/options/options.h"
#include "study/run/algorithms.h"
#include "study/run/early_check.h"

Instance *command_load(const Settings *settings, Progress *progress, Error *error)
{
    return command_load_watched(settings, NULL, progress, error);
}

Instance *command_load_watched(const Settings *settings, const PreviewWatcher *watcher,
                               Progress *progress, Error *error)
{
    Instance *instance = algorithm_check_early(settings, error)
                             ? instance_load_watched(settings, watcher, progress, error)
                             : NULL;
    for (size_t i = 0; instance && i < instance->note_count; i++) {
        console_say("%s", instance->notes[i]);
    }
    return instance;
}

// These are not refused, as the visualiser's command line keeps them for other algorithms.
static void mention_unused(const Settings *settings, const Algorithm *algorithm)
{
    const bool answered = *settings->answer;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (settings->given[id] && algorithm_ignores(algorithm, id)) {
            console_say("--%s has no effect with %s", options[id].name,
                        answered ? "--answer" : algorithm->name);
        }
    }
}

Run *command_run_so_far(const Instance *instance, const Settings *settings, RunMode mode,
                        Progress *progress, Error *error)
{
    const uint64_t step = settings->given[OPTION_STEP] ? settings->step : RUN_END;
    if (mode == RUN_UNWATCHED && (step != RUN_END || *settings->trace)) {
        mode = RUN_STEPPED;
    }
    Run *run = run_open(instance, settings, mode, progress, error);
    if (!run) {
        return NULL;
    }
    if (*run_last_words(run)) {
        console_say("the method's last words: %s", run_last_words(run));
    }
    mention_unused(settings, run_algorithm(run));
    if (*settings->trace && !progress_cancelled(progress) &&
        !trace_write(run, step, settings->trace, progress, error) &&
        !progress_cancelled(progress)) {
        run_close(run);
        return NULL;
    }
    // A search that was cut short has its best answer at the end of its moves.
    run_seek(run, step,
             run_algorithm(run)->search && progress_cancelled(progress) ? NULL : progress);
    return run;
}

Run *command_run(const Instance *instance, const Settings *settings, RunMode mode,
                 Progress *progress, Error *error)
{
    Run *run = command_run_so_far(instance, settings, mode, progress, error);
    if (run && !progress_ok(progress, error)) {
        run_close(run);
        return NULL;
    }
    return run;
}

bool command_write_json(const Settings *settings, json_t *object, Error *error)
{
    FILE *stream = object ? outputs_open(settings->output, error) : NULL;
    if (!stream) {
        json_decref(object);
        return object ? false : error_out_of_memory(error);
    }
    // ASCII, so that no name can act on a terminal.
    json_dumpf(object, stream, JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    fputc('\n', stream);
    json_decref(object);
    return true;
}

bool command_check_distinct(const char *const *paths, size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; paths[i] && j < i; j++) {
            if (paths[j] && path_is_standard(paths[i]) && path_is_standard(paths[j])) {
                return error_set(error, "two outputs would be mixed on standard output; send one "
                                        "to a file, as with -o FILE");
            }
            if (output_same_file(paths[i], paths[j])) {
                return error_set(error, "%s is named for two outputs", paths[i]);
            }
        }
    }
    return true;
}
