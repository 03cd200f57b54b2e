// Setting and unsetting one option.
#include <math.h>
#include <string.h>

#include "io/text/path.h"
#include "io/write/output.h"
#include "study/options/options.h"

_Static_assert(sizeof(ModelKind) == sizeof(int), "choices are stored through an int");

char *settings_input(const Settings *settings, size_t index)
{
    size_t offset = offsetof(Settings, file);
    for (OptionId id = 0; index > 0 && id < OPTION_COUNT; id++) {
        index -= options[id].type == TYPE_PATH && options[id].group != GROUP_OUTPUT;
        offset = options[id].offset;
    }
    return index == 0 ? (char *)settings + offset : NULL;
}

void settings_unset(Settings *settings, OptionId id)
{
    const Option *option = &options[id];
    memset((char *)settings + option->offset, 0, option->size);
    if (option->usual) {
        option_parse(settings, id, option->usual, NULL);
    } else if (option->type == TYPE_CHANGE) {
        settings->change_count = 0;
    } else if (option->type == TYPE_AXIS) {
        settings->axis_count = 0;
    }
    settings->given[id] = false;
}

void settings_init(Settings *settings)
{
    memset(settings, 0, sizeof *settings);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        settings_unset(settings, id);
    }
}

bool settings_set(Settings *settings, const char *name, const char *value, Error *error)
{
    const OptionId id = option_find(name);
    if (id == OPTION_COUNT) {
        return error_set(error, "there is no option '%.100s'", name);
    }
    if (!option_parse(settings, id, value, error)) {
        return false;
    }
    settings->given[id] = true;
    if (id == OPTION_MU || id == OPTION_SNR) {
        settings_unset(settings, id == OPTION_MU ? OPTION_SNR : OPTION_MU);
    }
    for (OptionId other = 0; id == OPTION_MODEL && other < OPTION_COUNT; other++) {
        if (options[other].models && !(options[other].models & IN_MODEL(settings->model))) {
            settings_unset(settings, other);
        }
    }
    return true;
}

double settings_number(const Settings *settings, OptionId id)
{
    const ModelDefault *except = &options[id].except;
    if (!settings->given[id] && except->model != MODEL_NONE && except->model == settings->model) {
        return except->value;
    }
    const void *field = (const char *)settings + options[id].offset;
    return options[id].type == TYPE_COUNT ? (double)*(const uint64_t *)field
                                          : *(const double *)field;
}

bool settings_set_number(Settings *settings, OptionId id, double value, Error *error)
{
    // Twelve digits drop the dust that sums such as 0.1 + 0.2 leave.
    char text[400];
    if (options[id].type == TYPE_COUNT) {
        TEXT_FORMAT(text, "%.0f", round(value) + 0.0);
    } else {
        TEXT_FORMAT(text, "%.12g", value);
    }
    return settings_set(settings, options[id].name, text, error);
}

bool settings_check_output(const Settings *settings, const char *path, Error *error)
{
    for (size_t i = 0; *path && strcmp(path, "-") != 0 && settings_input(settings, i); i++) {
        PathText given;
        path_split_group(settings_input(settings, i), given, sizeof given);
        const char *input = strcmp(given, "-") == 0 ? "/dev/stdin" : given;
        if (*input && output_same_file(path, input)) {
            return error_set(
                error, "%s is an input, so it will not be replaced: choose another name", path);
        }
    }
    return true;
}
