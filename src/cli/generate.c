// planted generate: writes a drawn instance. Here --truth and --samples name outputs.
#include "cli/command.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "io/text/path.h"
#include "io/write/write.h"

typedef enum Part { PART_WEIGHTS, PART_TRUTH, PART_SAMPLES, PART_COUNT } Part;

static bool write_samples(FILE *stream, const char *path, const Instance *instance,
                          const Settings *settings, Progress *progress, Error *error)
{
    Run *run = command_run(instance, settings, RUN_UNWATCHED, progress, error);
    if (run) {
        write_votes(stream, path, &run_stage(run)->samples, &instance->names);
    }
    run_close(run);
    return run != NULL;
}

static bool write_part(Part part, const char *path, FILE *stream, const Instance *instance,
                       const Settings *settings, Progress *progress, Error *error)
{
    if (part == PART_SAMPLES) {
        return write_samples(stream, path, instance, settings, progress, error);
    }
    if (part == PART_TRUTH) {
        write_answer(stream, path, &instance->truth, &instance->names, NULL);
        return true;
    }
    const WeightsOutput output = {.path = path,
                                  .format = settings->format,
                                  .weights = &instance->observed,
                                  .names = &instance->names};
    return write_weights(stream, &output, progress, error);
}

// Standard output comes last, as it cannot be taken back.
static bool write_parts(const char *const *paths, const Instance *instance,
                        const Settings *settings, Progress *progress, Error *error)
{
    bool ok = true;
    for (unsigned turn = 0; ok && turn < 2 * PART_COUNT; turn++) {
        const Part part = turn % PART_COUNT;
        if (paths[part] && path_is_standard(paths[part]) == (turn >= PART_COUNT)) {
            FILE *stream = outputs_open(paths[part], error);
            ok = stream &&
                 write_part(part, paths[part], stream, instance, settings, progress, error);
        }
    }
    return ok;
}

static bool check_request(const Settings *settings, const char *const *paths, Error *error)
{
    if (*settings->file || settings->model == MODEL_NONE) {
        return error_set(error, "generate draws from a --model, and writes to -o FILE");
    }
    if (*settings->samples && settings->model != MODEL_SIBM) {
        return error_set(error, "only --model sibm has samples to write");
    }
    if (*settings->samples && settings->given[OPTION_COMMUNITIES]) {
        return error_set(error, "Ising samples are of two sides: leave out --communities");
    }
    const char *const all[] = {paths[PART_WEIGHTS], paths[PART_TRUTH], paths[PART_SAMPLES],
                               settings->json ? "" : NULL};
    return command_check_distinct(all, COUNT_OF(all), error);
}

ExitStatus command_generate(Settings *settings, Progress *progress, Error *error)
{
    const char *const paths[PART_COUNT] = {
        [PART_WEIGHTS] = *settings->output || !*settings->samples ? settings->output : NULL,
        [PART_TRUTH] = *settings->truth ? settings->truth : NULL,
        [PART_SAMPLES] = *settings->samples ? settings->samples : NULL,
    };
    if (!check_request(settings, paths, error)) {
        return EXIT_BAD;
    }
    Settings drawing = *settings;
    settings_unset(&drawing, OPTION_TRUTH);
    settings_unset(&drawing, OPTION_SAMPLES);
    Instance *instance = command_load(&drawing, progress, error);
    bool ok = instance && write_parts(paths, instance, &drawing, progress, error);
    if (ok) {
        console_say("drew %s", instance->title);
    }
    if (ok && settings->json) {
        json_t *summary = json_pack("{ss sI so}", "instance", instance->title, "n",
                                    (json_int_t)instance->names.count, "output",
                                    command_json_text(settings->output));
        settings_unset(&drawing, OPTION_OUTPUT);
        ok = command_write_json(&drawing, summary, error);
    }
    instance_free(instance);
    return ok ? EXIT_DONE : EXIT_BAD;
}
