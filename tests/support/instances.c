#include "support/instances.h"

#include "base/words.h"
#include "support/runs.h"

enum { LINE_BYTES = 4096 };

static Loaded *load(const char *line)
{
    Loaded *result = calloc(1, sizeof *result);
    require(result);
    Words words;
    Error error;
    settings_init(&result->settings);
    if (words_split(line, &words, &error) &&
        settings_parse(&result->settings, words.count, words.at, &error)) {
        result->instance = instance_load(&result->settings, NULL, &error);
    }
    if (!result->instance) {
        print_error("%s: %s\n", line, error.text);
    }
    require(result->instance);
    return result;
}

Loaded *loaded(const char *format, ...)
{
    char line[LINE_BYTES];
    TEXT_FROM_ARGUMENTS(line, sizeof line, format);
    return load(line);
}

Run *loaded_run(Loaded *loaded, RunMode mode)
{
    Error error;
    run_close(loaded->run);
    loaded->run = run_open(loaded->instance, &loaded->settings, mode, NULL, &error);
    if (!loaded->run) {
        print_error("%s: %s\n", loaded->instance->title, error.text);
    }
    require(loaded->run);
    return loaded->run;
}

void loaded_free(Loaded *loaded)
{
    run_close(loaded->run);
    instance_free(loaded->instance);
    free(loaded);
}

static Difference compare(const Loaded *loaded)
{
    const Instance *instance = loaded->instance;
    require(instance_truth(instance));
    return count_difference(&instance->truth, &run_stage(loaded->run)->answer,
                            instance->problem.scoring.band.k);
}

size_t loaded_missed(const Loaded *loaded)
{
    return compare(loaded).missed;
}

double solved_missed_fraction(const char *format, ...)
{
    char line[LINE_BYTES];
    TEXT_FROM_ARGUMENTS(line, sizeof line, format);
    Loaded *result = load(line);
    loaded_run(result, RUN_UNWATCHED);
    const Difference difference = compare(result);
    loaded_free(result);
    return (double)difference.missed / (double)difference.total;
}
