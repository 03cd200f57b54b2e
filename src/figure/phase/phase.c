// The `phase` figure: a sweep's rates, with the papers' thresholds drawn on them.
#include <inttypes.h>
#include <string.h>

#include "figure/phase/curves.h"
#include "figure/phase/map.h"
#include "figure/scene/symbols.h"
#include "study/options/options.h"
#include "study/sweep/csv.h"

enum { MOST_CURVES = 4 };

// Whether the table is drawn as maps and not as curves.
static bool phase_is_map(const SweepTable *table)
{
    return table->axes[1].count > MOST_CURVES;
}

// "k=2", "lp", or nothing where the series does not state the option.
static void describe(const SweepTable *table, size_t series, OptionId id, char *text, size_t size)
{
    const Settings *settings = table->series[series].settings;
    text[0] = '\0';
    if (id == OPTION_ALGO) {
        text_format(text, size, "%s", sweep_algorithm_name(settings));
    } else if (options[id].type == TYPE_FLAG && sweep_states(table, settings, id)) {
        text_format(text, size, "%s", options[id].name);
    } else if (settings->model != MODEL_NONE && sweep_states(table, settings, id)) {
        char value[WORD_BYTES];
        sweep_option_text(settings, id, value, sizeof value);
        if (options[id].type != TYPE_CHOICE) {
            text_format(text, size, "%s=", options[id].name);
        }
        text_append(text, size, "%s", value);
    }
}

// What all series share goes in the note, and the rest in their names.
static void name_series(Phase *phase, char *note, size_t size)
{
    const SweepTable *table = phase->table;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        char words[SWEEP_SERIES][2 * WORD_BYTES] = {""};
        bool shared = true;
        for (size_t i = 0; i < table->series_count; i++) {
            describe(table, i, id, words[i], sizeof words[i]);
            shared = shared && strcmp(words[i], words[0]) == 0;
        }
        if (shared && words[0][0] && strcmp(words[0], "nu=0") != 0) {
            text_append(note, size, "%s%s%s", note[0] && id == OPTION_ALGO ? "," : "",
                        note[0] ? " " : "", words[0]);
        }
        for (size_t i = 0; i < table->series_count && !shared; i++) {
            if (words[i][0]) {
                TEXT_APPEND(phase->names[i], "%s%s", phase->names[i][0] ? " " : "", words[i]);
            }
        }
    }
}

static bool has_measure(const SweepTable *table, Measure measure)
{
    const Phase phase = {.measure = measure};
    for (size_t cell = 0; cell < sweep_cell_count(table); cell++) {
        if (isnan(phase_estimate(&phase, &table->series[0].rows[cell]).mean)) {
            return false;
        }
    }
    return true;
}

static void count_trials(const SweepTable *table, char *note, size_t size)
{
    uint64_t fewest = UINT64_MAX;
    uint64_t most = 0;
    for (size_t i = 0; i < table->series_count; i++) {
        for (size_t cell = 0; cell < sweep_cell_count(table); cell++) {
            const uint64_t trials = table->series[i].rows[cell].trials;
            fewest = trials && trials < fewest ? trials : fewest;
            most = trials > most ? trials : most;
        }
    }
    if (most > 0) {
        text_append(note, size, "%s", note[0] ? ", " : "");
        if (fewest < most) {
            text_append(note, size, "%" PRIu64 " to ", fewest);
        }
        text_append(note, size, "%" PRIu64 " trial%s a point", most, text_plural(most));
    }
}

bool figure_phase(Scene *scene, Box box, const Subject *subject, Error *error)
{
    const SweepTable *table = subject->sweep;
    if (!table) {
        return error_set(error, "the phase figure draws a sweep: give the CSV that planted sweep "
                                "wrote, or a model with --vary");
    }
    const Viewpoint *viewpoint = &subject->viewpoint;
    Phase phase = {.table = table, .measure = subject->settings->measure, .chosen = SIZE_MAX};
    if (!has_measure(table, phase.measure)) {
        if (subject->settings->given[OPTION_MEASURE]) {
            return error_set(error, "the sweep has no column '%s'",
                             phase.measure == MEASURE_EXACT ? "exact_rate" : "missed_fraction");
        }
        phase.measure = MEASURE_MISSED;
    }
    phase.cramped = scene->medium.cells && box.height < 24 * scene->medium.line &&
                    table->series_count * table->axes[1].count > 1;
    if (viewpoint->has_cursor && viewpoint->cursor_column < table->axes[0].count &&
        viewpoint->cursor_row < table->axes[1].count) {
        phase.chosen = sweep_cell(table, viewpoint->cursor_column, viewpoint->cursor_row);
    }
    for (size_t i = 0; i < table->series_count; i++) {
        if (!sweep_model_make(&phase.models[i], &scene->pool, table, i)) {
            return error_out_of_memory(error);
        }
    }
    char note[256] = "";
    name_series(&phase, note, sizeof note);
    count_trials(table, note, sizeof note);
    figure_heading(scene, &box, phase_measure_axis(&phase).label, symbols(scene, note));
    if (phase_is_map(table)) {
        phase_draw_maps(scene, box, &phase);
    } else {
        phase_draw_curves(scene, box, &phase);
    }
    return true;
}
