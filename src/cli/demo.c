// `planted demo`.
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/pages.h"
#include "export/figure_file.h"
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

static bool play(const Settings *settings, const Demo *demo, Progress *progress, Error *error)
{
    if (!*settings->output) {
        return visualiser_present(settings, demo, error);
    }
    if (!figure_file_has_pages(settings->output)) {
        return error_set(error, "%s: a demo's slides need a name that ends in .pdf or .gif",
                         settings->output);
    }
    OffscreenReport report;
    const bool written = offscreen_export(settings, demo, progress, &report, error);
    if (written) {
        pages_report(settings, &report);
    }
    return written;
}

static bool play_file(const Settings *settings, Progress *progress, Error *error)
{
    Demo *demo = demo_read(settings->file, error);
    const bool played = demo && play(settings, demo, progress, error);
    demo_free(demo);
    return played;
}

// A demo's name comes before a file of the same name, which ./NAME reaches.
static bool use_catalogue(Settings *settings, const DemoCatalogue *catalogue, Progress *progress,
                          Error *error)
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
        return play(settings, demo, progress, error);
    }
    return access(settings->file, F_OK) == 0
               ? play_file(settings, progress, error)
               : error_set(error,
                           "'%.100s' is neither a demo nor a file; planted demo --list names them",
                           settings->file);
}

ExitStatus command_demo(Settings *settings, Progress *progress, Error *error)
{
    const char *name = settings->file;
    if (*settings->output && (settings->list || !*name)) {
        error_set(error, "-o needs one demo to write, as in: planted demo greedy -o talk.pdf");
        return EXIT_BAD;
    }
    if (!settings->list && (strpbrk(name, "./") || (*name && path_is_standard(name)))) {
        return play_file(settings, progress, error) ? EXIT_DONE : EXIT_BAD;
    }
    DemoCatalogue catalogue;
    const bool done = demo_catalogue_open(&catalogue, error) &&
                      use_catalogue(settings, &catalogue, progress, error);
    demo_catalogue_close(&catalogue);
    return done ? EXIT_DONE : EXIT_BAD;
}
