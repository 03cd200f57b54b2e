// Settings to and from the words of a command line.
#include <string.h>

#include "base/words.h"
#include "study/options/options.h"

static bool take_file(Settings *settings, const char *word, Error *error)
{
    if (*settings->file) {
        return error_set(error, "one file is enough, but both '%.200s' and '%.200s' were given",
                         settings->file, word);
    }
    if (!*word || strlen(word) >= sizeof settings->file) {
        return error_set(error, "the file's name is %s", *word ? "too long" : "empty");
    }
    TEXT_FORMAT(settings->file, "%s", word);
    return true;
}

// Reads --name, --name=value, -n or -n60. `value` stays NULL unless it is attached.
static OptionId split_option(const char *word, const char **value)
{
    const bool is_long = word[1] == '-';
    const char *start = word + (is_long ? 2 : 1);
    const size_t length = is_long ? strcspn(start, "=") : 1;
    char name[WORD_BYTES];
    TEXT_FORMAT(name, "%.*s", (int)length, start);
    *value = start[length] ? start + length + (start[length] == '=') : NULL;
    return option_find(name);
}

// The moves of an --answer were once only its edits, and saved command lines count them so. The
// step after the last edit therefore stands for the end, and not for the first few vertices.
static void end_saved_answer(Settings *settings)
{
    uint64_t edits = 0;
    for (size_t i = 0; i < settings->change_count; i++) {
        edits += settings->changes[i].kind <= CHANGE_FLIP;
    }
    if (*settings->answer && settings->step == edits) {
        settings_unset(settings, OPTION_STEP);
    }
}

bool settings_parse(Settings *settings, size_t count, const char *const *words, Error *error)
{
    bool only_files = false;
    bool signal_given = false;
    for (size_t i = 0; i < count; i++) {
        const char *word = words[i];
        if (only_files || word[0] != '-' || !word[1]) {
            if (!take_file(settings, word, error)) {
                return false;
            }
            continue;
        }
        only_files = strcmp(word, "--") == 0;
        if (only_files) {
            continue;
        }
        const char *value = NULL;
        const OptionId id = split_option(word, &value);
        if (id == OPTION_COUNT) {
            return error_set(error, "there is no option '%.100s'; --help lists them", word);
        }
        if (!value && options[id].type != TYPE_FLAG && i + 1 < count) {
            value = words[++i];
        }
        const char *before = (const char *)settings + options[id].offset;
        if (options[id].type == TYPE_PATH && *before && value && strcmp(before, value) != 0) {
            return error_set(error,
                             "--%s takes one file, but both '%.200s' and '%.200s' were given",
                             options[id].name, before, value);
        }
        if (id == OPTION_MU || id == OPTION_SNR) {
            if (signal_given && !settings->given[id]) {
                return error_set(error, "--mu and --snr both set the signal: give one of them");
            }
            signal_given = true;
            settings_unset(settings, id == OPTION_MU ? OPTION_SNR : OPTION_MU);
        }
        if (!option_parse(settings, id, value, error)) {
            return false;
        }
        settings->given[id] = true;
    }
    end_saved_answer(settings);
    return true;
}

static size_t value_count(const Settings *settings, OptionId id)
{
    return id == OPTION_CHANGE ? settings->change_count
           : id == OPTION_VARY ? settings->axis_count
                               : settings->given[id];
}

char *settings_command_line(const Settings *settings, const char *command, Pool *pool)
{
    // Quoting can turn one byte into four, and a change is quoted twice.
    const size_t size = 4 * (16 * PATH_BYTES + settings->change_count * 8 * NAME_BYTES);
    char *line = POOL_ARRAY(pool, size, char);
    if (!line) {
        return NULL;
    }
    char word[PATH_BYTES + 2];
    text_format(line, size, "planted %s", command);
    if (*settings->file) {
        const bool like_option = settings->file[0] == '-' && settings->file[1];
        TEXT_FORMAT(word, "%s%s", like_option ? "./" : "", settings->file);
        words_append(line, size, word);
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &options[id];
        const bool shown = (option->commands & command_bit(command)) &&
                           option->group != GROUP_OUTPUT && id != OPTION_GRAPHICS;
        for (size_t i = 0; shown && i < value_count(settings, id); i++) {
            text_append(line, size, " %s%s", option_dashes(option), option->name);
            if (option->type != TYPE_FLAG) {
                option_format(settings, id, i, word, sizeof word);
                words_append(line, size, word);
            }
        }
    }
    return line;
}
