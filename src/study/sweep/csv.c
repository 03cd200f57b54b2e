#include "study/sweep/csv.h"

#include <inttypes.h>
#include <string.h>

#include "study/method/outside.h"
#include "study/options/models.h"
#include "study/options/options.h"

bool sweep_states(const SweepTable *table, const Settings *settings, OptionId id)
{
    if (id == table->axes[0].option || id == table->axes[1].option) {
        return false;
    }
    switch (id) {
    case OPTION_MODEL:
        return true;
    case OPTION_PLAIN_CHAIN:
        return settings->plain_chain;
    // Unless given, these follow from other parameters, or are the usual case.
    case OPTION_MU:
    case OPTION_SNR:
    case OPTION_ALPHA:
    case OPTION_COMMUNITIES:
    case OPTION_MISSING:
    case OPTION_SHAPE:
        return settings->given[id] && settings_has_parameter(settings, id);
    default:
        return options[id].sweepable &&
               (options[id].group == GROUP_MODEL ? settings_has_parameter(settings, id)
                                                 : settings->given[id]);
    }
}

void sweep_option_text(const Settings *settings, OptionId id, char *text, size_t size)
{
    if (options[id].type == TYPE_FLAG) {
        text_format(text, size, "%s", settings->given[id] ? "yes" : "");
    } else if (settings->given[id] || options[id].type == TYPE_CHOICE) {
        option_format(settings, id, 0, text, size);
    } else {
        text_format(text, size, "%.12g", settings_parameter(settings, id));
    }
}

PRINTF_LIKE(4, 5)
static void add_field(char *line, bool header, const char *name, const char *format, ...)
{
    char value[WORD_BYTES];
    TEXT_FROM_ARGUMENTS(value, sizeof value, format);
    text_append(line, SWEEP_LINE_BYTES, "%s%s", line[0] ? "," : "", header ? name : value);
}

const char *sweep_algorithm_name(const Settings *settings)
{
    return strcmp(settings->algo, method_algorithm.name) == 0 ? settings->method_name
                                                              : settings->algo;
}

// All series share one header.
static bool any_states(const SweepTable *table, OptionId id)
{
    bool stated = false;
    for (size_t i = 0; i < table->series_count; i++) {
        stated = stated || sweep_states(table, table->series[i].settings, id);
    }
    return stated;
}

void sweep_line(const SweepTable *table, size_t series, size_t cell, bool header,
                char line[SWEEP_LINE_BYTES])
{
    const Settings *settings = table->series[series].settings;
    const SweepRow *row = &table->series[series].rows[cell];
    line[0] = '\0';
    for (size_t axis = 0; axis < table->axis_count; axis++) {
        add_field(line, header, table->axes[axis].name, "%.12g", sweep_value(table, cell, axis));
    }
    add_field(line, header, "trials", "%" PRIu64, row->trials);
    add_field(line, header, "exact_rate", "%.6g", row->exact.mean);
    add_field(line, header, "missed_fraction", "%.6g", row->missed.mean);
    add_field(line, header, "exact_low", "%.6g", row->exact.low);
    add_field(line, header, "exact_high", "%.6g", row->exact.high);
    add_field(line, header, "missed_low", "%.6g", row->missed.low);
    add_field(line, header, "missed_high", "%.6g", row->missed.high);
    char value[WORD_BYTES] = "";
    if (row->exact.mean < 1) {
        TEXT_FORMAT(value, "%" PRIu64, row->failed_seed);
    }
    add_field(line, header, "failed_seed", "%s", value);
    add_field(line, header, "algo", "%s", sweep_algorithm_name(settings));
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (any_states(table, id)) {
            sweep_option_text(settings, id, value, sizeof value);
            add_field(line, header, options[id].name, "%s", value);
        }
    }
    add_field(line, header, "seed", "%" PRIu64, settings->seed);
    text_append(line, SWEEP_LINE_BYTES, "\n");
}
