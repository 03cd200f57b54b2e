// The Phase view: a sweep around the current model that fills in while it is watched.
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "figure/phase/axes.h"
#include "study/method/outside.h"
#include "study/options/models.h"
#include "study/options/options.h"
#include "study/sweep/csv.h"
#include "tui/views/view.h"

enum { SIGNATURE_BYTES = 2048 + sizeof(LongText) };

typedef struct LiveSweep {
    Settings settings;
    SweepTable *table; // NULL until it is planned
    Job *job;
} LiveSweep;

typedef struct PhaseView {
    char signature[SIGNATURE_BYTES]; // of the sweep that is running
    size_t at[2];                    // the chosen cell
    bool chosen;
    LiveSweep next; // too large for the stack
} PhaseView;

static bool take_row(void *context, size_t series, size_t cell, const SweepRow *row, Error *error)
{
    (void)error;
    LiveSweep *live = context;
    job_lock(live->job);
    live->table->series[series].rows[cell] = *row;
    job_unlock(live->job);
    return true;
}

static bool work(Job *job, void *data, Error *error)
{
    LiveSweep *live = data;
    SweepTable *table = sweep_plan(&live->settings, error);
    if (!table) {
        return false;
    }
    job_lock(job);
    live->table = table;
    live->job = job;
    job_unlock(job);
    return sweep_run(table, SWEEP_COARSE_FIRST, take_row, live, job_progress(job), error);
}

static void release(void *data)
{
    sweep_free(((LiveSweep *)data)->table);
}

static const JobKind sweep_job = {JOB_UNTIL_DROPPED, sizeof(LiveSweep), work, release};

// All that shapes a sweep but its seed, so that opening one of its instances does not restart it.
static void sign(Settings *settings, char signature[SIGNATURE_BYTES])
{
    SweepTable axes = {.axes = {{.option = OPTION_COUNT}, {.option = OPTION_COUNT}}};
    char value[512];
    text_format(signature, SIGNATURE_BYTES, "%s %" PRIu64 " %s", settings->algo, settings->trials,
                settings->method);
    for (size_t i = 0; i < settings->axis_count; i++) {
        const Axis *axis = &settings->axes[i];
        const OptionId id = axes.axes[i].option = option_find(axis->name);
        if (id == OPTION_SNR || id == OPTION_MU) {
            settings_unset(settings, id == OPTION_SNR ? OPTION_MU : OPTION_SNR);
        }
        option_format(settings, OPTION_VARY, i, value, sizeof value);
        text_append(signature, SIGNATURE_BYTES, " %s", value);
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (sweep_states(&axes, settings, id)) {
            sweep_option_text(settings, id, value, sizeof value);
            text_append(signature, SIGNATURE_BYTES, " %s=%s", options[id].name, value);
        }
    }
}

// The sweep for the screen's settings, started if need be. NULL, with the reason, if there is none.
static const SweepTable *current_table(App *app, PhaseView *view, Error *why)
{
    const Snapshot *snapshot = app_snapshot(app);
    if (!snapshot->instance->drawn) {
        error_set(why, "A phase diagram draws many instances of a model, and this is a file. Open "
                       "a model, as in: planted view --model gaussian --view phase");
        return NULL;
    }
    Settings *settings = &view->next.settings;
    *settings = *app_settings(app);
    if (snapshot->algorithm != &method_algorithm) {
        settings_unset(settings, OPTION_METHOD);
    }
    if (!settings_set(settings, "algo", snapshot->algorithm->name, why) ||
        !sweep_choose_axes(settings, why)) {
        return NULL;
    }
    char signature[SIGNATURE_BYTES];
    sign(settings, signature);
    if (strcmp(signature, view->signature) != 0) {
        app_drop_job(app, &sweep_job);
        TEXT_FORMAT(view->signature, "%s", signature);
        view->chosen = false;
    }
    Job *job = app_job(app, &sweep_job, &view->next);
    if (!job || job_state(job) == JOB_FAILED) {
        error_set(why, "%s", job ? job_error(job) : "The sweep could not be started.");
        return NULL;
    }
    const SweepTable *table = ((const LiveSweep *)job_data(job))->table;
    error_set(why, "Planning the sweep…");
    for (size_t i = 0; table && !view->chosen && i < 2; i++) {
        const SweepAxis *axis = &table->axes[i];
        view->at[i] =
            i < table->axis_count
                ? sweep_axis_nearest(axis, settings_parameter(app_settings(app), axis->option))
                : 0;
    }
    view->chosen = table != NULL;
    return table;
}

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)app;
    (void)state;
    panes[0] = body;
    return 1;
}

static void draw_readout(Canvas *canvas, Rect line, const SweepTable *table, size_t cell)
{
    const SweepRow *row = &table->series[0].rows[cell];
    for (size_t i = 0; i < table->axis_count; i++) {
        canvas_span(canvas, &line, BOLD(ROLE_CURSOR), " %s=%g", table->axes[i].name,
                    sweep_value(table, cell, i));
    }
    if (row->trials == 0) {
        canvas_span(canvas, &line, PLAIN(ROLE_MUTED), "   no trial yet");
        return;
    }
    canvas_span(canvas, &line, PLAIN(ROLE_TEXT), "   exact in %.0f of %" PRIu64,
                row->exact.mean * (double)row->trials, row->trials);
    canvas_span(canvas, &line, PLAIN(ROLE_MUTED), " (%.0f%% to %.0f%%)", 100 * row->exact.low,
                100 * row->exact.high);
    canvas_span(canvas, &line, PLAIN(ROLE_TEXT), "   missed %.3g%%", 100 * row->missed.mean);
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    (void)pane;
    PhaseView *view = state;
    Error why;
    Subject subject = app_subject(app);
    subject.sweep = current_table(app, view, &why);
    if (!subject.sweep) {
        why.text[0] = (char)toupper((unsigned char)why.text[0]);
        widget_notice(app_canvas(app), area, "%s", why.text);
        return;
    }
    subject.viewpoint =
        (Viewpoint){.has_cursor = true, .cursor_column = view->at[0], .cursor_row = view->at[1]};
    draw_readout(app_canvas(app), rect_cut_bottom(&area, 1), subject.sweep,
                 sweep_cell(subject.sweep, view->at[0], view->at[1]));
    app_picture(app, area, figure_phase, &subject);
}

static void open_cell(App *app, PhaseView *view, const SweepTable *table)
{
    const size_t cell = sweep_cell(table, view->at[0], view->at[1]);
    const SweepRow *row = &table->series[0].rows[cell];
    if (row->trials == 0) {
        app_say(app, ROLE_WARNING, "No trial has finished in this cell yet.");
        return;
    }
    const bool failed = row->exact.mean < 1;
    const Settings *swept = table->series[0].settings;
    Settings *settings = &view->next.settings;
    *settings = *app_settings(app);
    sweep_forget_instance(settings);
    char seed[32];
    TEXT_FORMAT(seed, "%" PRIu64, failed ? row->failed_seed : sweep_trial_seed(swept, 1));
    Error error;
    if ((swept->given[OPTION_N] &&
         !settings_set_number(settings, OPTION_N, (double)swept->n, &error)) ||
        !sweep_set_cell(table, cell, settings, &error) ||
        !settings_set(settings, "seed", seed, &error) ||
        !settings_set(settings, "algo", swept->algo, &error) ||
        !settings_set(settings, "view", failed ? "explain" : "matrix", &error)) {
        app_say(app, ROLE_BAD, "%s", error.text);
        return;
    }
    app_open(app, settings, RUN_END);
    app_say(app, ROLE_TEXT,
            failed ? "This is a trial that failed in that cell."
                   : "No trial failed in that cell. This is its first.");
}

static void switch_measure(App *app, PhaseView *view)
{
    Settings *settings = &view->next.settings;
    *settings = *app_settings(app);
    if (settings_set(settings, "measure", settings->measure == MEASURE_EXACT ? "missed" : "exact",
                     NULL)) {
        app_open(app, settings, STEP_KEEP);
    }
}

static bool act(App *app, void *state, Action action, uint64_t argument)
{
    (void)argument;
    PhaseView *view = state;
    Error why;
    if (action == ACTION_AGAIN) {
        view->signature[0] = '\0';
        return true;
    }
    if (action == ACTION_MEASURE) {
        switch_measure(app, view);
        return true;
    }
    const bool across = action == ACTION_LEFT || action == ACTION_RIGHT;
    if (!across && action != ACTION_UP && action != ACTION_DOWN && action != ACTION_OPEN) {
        return false;
    }
    const SweepTable *table = current_table(app, view, &why);
    size_t *at = &view->at[across ? 0 : 1];
    if (table && action == ACTION_OPEN) {
        open_cell(app, view, table);
    } else if (table && (action == ACTION_RIGHT || action == ACTION_UP)) {
        *at += *at + 1 < table->axes[across ? 0 : 1].count;
    } else if (table) {
        *at -= *at > 0;
    }
    return true;
}

// A click chooses a cell, and a second one opens it.
static bool click(App *app, void *state, size_t pane, const Scene *scene, Point at)
{
    (void)pane;
    PhaseView *view = state;
    Error why;
    const SweepTable *table = current_table(app, view, &why);
    const size_t cell = phase_cell_at(scene, at);
    if (table && cell == sweep_cell(table, view->at[0], view->at[1])) {
        open_cell(app, view, table);
    } else if (table && cell < sweep_cell_count(table)) {
        view->at[0] = cell / table->axes[1].count;
        view->at[1] = cell % table->axes[1].count;
    }
    return true;
}

static bool export(App *app, void *state, Settings *settings, Subject *subject, Error *error)
{
    subject->sweep = current_table(app, state, error);
    if (!subject->sweep) {
        return false;
    }
    // The figure records the command that runs the same sweep.
    const Settings *swept = subject->sweep->series[0].settings;
    subject->viewpoint.has_cursor = false;
    sweep_forget_instance(settings);
    settings->axis_count = swept->axis_count;
    memcpy(settings->axes, swept->axes, sizeof settings->axes);
    settings->n = swept->n;
    settings->seed = swept->seed;
    settings->given[OPTION_N] = swept->given[OPTION_N];
    settings->given[OPTION_VARY] = settings->given[OPTION_SEED] = true;
    if (!*swept->method) {
        settings_unset(settings, OPTION_METHOD);
    }
    return settings_set(settings, "algo", swept->algo, error) &&
           settings_set(settings, "figure", "phase", error);
}

const View view_phase = {
    .title = "Phase",
    .state_size = sizeof(PhaseView),
    .hints = {{ACTION_OPEN, "open a failure"},
              {ACTION_MEASURE, "measure"},
              {ACTION_AGAIN, "again"}},
    .arrange = arrange,
    .draw = draw,
    .act = act,
    .click = click,
    .export = export,
};
