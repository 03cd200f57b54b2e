// `planted demo`.
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "io/text/path.h"
#include "io/write/output.h"
#include "study/script/demo_catalogue.h"
#include "tui/visualiser.h"

static bool list(const DemoCatalogue *catalogue, Error *error)
{
    Output *output = output_open("-", OUTPUT_REPLACE, error);
    for (size_t i = 0; output && i < catalogue->count; i++) {
        (void)fprintf(output_stream(output), "%s\n", catalogue->at[i].name);
    }
    return output && output_commit(output, error);
}

static bool play_file(const Settings *settings, Error *error)
{
    Demo *demo = demo_read(settings->file, error);
    const bool played = demo && visualiser_present(settings, demo, error);
    demo_free(demo);
    return played;
}

// A demo's name comes before a file of the same name, which ./NAME reaches.
static bool use_catalogue(Settings *settings, const DemoCatalogue *catalogue, Error *error)
{
    const Demo *demo = demo_catalogue_find(catalogue, settings->file);
    if (settings->list) {
        return list(catalogue, error);
    }
    if (!*settings->file) {
        return command_use_built_in_instance(settings, error) &&
               visualiser_present(settings, NULL, error);
    }
    if (demo) {
        return visualiser_present(settings, demo, error);
    }
    return access(settings->file, F_OK) == 0
               ? play_file(settings, error)
               : error_set(error,
                           "'%.100s' is neither a demo nor a file; planted demo --list names them",
                           settings->file);
}

ExitStatus command_demo(Settings *settings, Progress *progress, Error *error)
{
    (void)progress;
    const char *name = settings->file;
    if (!settings->list && (strpbrk(name, "./") || (*name && path_is_standard(name)))) {
        return play_file(settings, error) ? EXIT_DONE : EXIT_BAD;
    }
    DemoCatalogue catalogue;
    const bool done =
        demo_catalogue_open(&catalogue, error) && use_catalogue(settings, &catalogue, error);
    demo_catalogue_close(&catalogue);
    return done ? EXIT_DONE : EXIT_BAD;
}
