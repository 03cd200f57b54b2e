// The values of all options. study/options/option_list.h lists them.
#pragma once

#include "study/options/value_types.h"

typedef enum OptionId {
#define OPTION(id, ...) OPTION_##id,
#include "study/options/option_list.h"
#undef OPTION
    OPTION_COUNT,
} OptionId;

// All that a command line says. It is a plain value, and the saved state of a screen.
typedef struct Settings { // NOLINT(clang-analyzer-optin.performance.Padding): in the order of help
    bool given[OPTION_COUNT];
    PathText file; // the argument that is no option
    size_t change_count, axis_count;
#define OPTION(id, name, Type, field, ...) Type field;
#include "study/options/option_list.h"
#undef OPTION
} Settings;

void settings_init(Settings *settings);

// Sets an option by its name without dashes. `value` is NULL to turn a flag on. `snr` and `mu`
// displace each other; `change` and `vary` add to their lists. A new model drops the
// parameters of the old one. A failure changes nothing.
bool settings_set(Settings *settings, const char *name, const char *value, Error *error);

// Back to the default, and no longer given. This empties a list.
void settings_unset(Settings *settings, OptionId id);

// Numeric options only. One that was not given has its default under the settings' model.
double settings_number(const Settings *settings, OptionId id);
bool settings_set_number(Settings *settings, OptionId id, double value, Error *error);

// Takes options and one file, as they follow the command's name. A repeated number or word
// replaces the first, but a second path is refused. A failure may leave some set.
bool settings_parse(Settings *settings, size_t count, const char *const *words, Error *error);

// "planted COMMAND ...": the file and every given option that the command takes, quoted for a
// shell. Options that only say where output goes are left out. NULL if memory ran out.
char *settings_command_line(const Settings *settings, const char *command, Pool *pool);

// Refuses an output path that leads to any of the inputs.
bool settings_check_output(const Settings *settings, const char *path, Error *error);

// The paths from which an instance is read, then NULL. An unused one is empty. As with strchr(),
// the result may be written to if the settings may.
char *settings_input(const Settings *settings, size_t index);
