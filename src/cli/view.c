// `planted view`, and `planted` alone.
#include "cli/command.h"
#include "tui/visualiser.h"

// A small world on which Algorithm 1 meets all of its cases and succeeds, as it does on most seeds.
bool command_use_built_in_instance(Settings *settings, Error *error)
{
    static const struct {
        OptionId id;
        const char *name, *value;
    } defaults[] = {{OPTION_MODEL, "model", "smallworld"},
                    {OPTION_N, "n", "24"},
                    {OPTION_K, "k", "3"},
                    {OPTION_EPS, "eps", "0.01"},
                    {OPTION_SEED, "seed", "118"}};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        if (!settings->given[defaults[i].id] &&
            !settings_set(settings, defaults[i].name, defaults[i].value, error)) {
            return false;
        }
    }
    return true;
}

ExitStatus command_view(Settings *settings, Progress *progress, Error *error)
{
    (void)progress;
    const bool named = *settings->file || *settings->samples || settings->model != MODEL_NONE;
    if (!named && !settings->given[OPTION_VIEW]) {
        settings->view = VIEW_ALGORITHM;
        settings->given[OPTION_VIEW] = true;
    }
    return (named || command_use_built_in_instance(settings, error)) &&
                   visualiser_run(settings, error)
               ? EXIT_DONE
               : EXIT_BAD;
}
