// The pane of parameters, beside the view, so that the pictures can be seen to follow them.
#include <inttypes.h>

#include "figure/theory/thresholds.h"
#include "study/options/models.h"
#include "study/options/options.h"
#include "tui/app/app.h"
#include "tui/app/backlog.h"
#include "tui/app/hand_edits.h"
#include "tui/app/picture.h"
#include "tui/app/prompt.h"
#include "tui/overlays/overlays.h"

enum { PANE_WIDTH = 33, GAUGE_ROWS = 4, MAP_ROWS = 9 };

typedef struct Parameters {
    const App *app;
    size_t count;
    OptionId at[OPTION_COUNT];
} Parameters;

static Parameters parameters_of(const App *app)
{
    const Settings *settings = &app->settings;
    Parameters list = {.app = app};
    if (app_snapshot(app)->instance->drawn) {
        list.at[list.count++] = OPTION_MODEL;
    }
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (settings_has_parameter(settings, id)) {
            list.at[list.count++] = id;
        }
    }
    return list;
}

// A file's k and shape are estimated, and a chain's beta may have changed on the way.
static double value_of(const App *app, OptionId id)
{
    const Snapshot *snapshot = app_snapshot(app);
    const Problem *problem = &snapshot->instance->problem;
    if (id == OPTION_MODEL) {
        return app->settings.model;
    }
    if (id == OPTION_BETA && snapshot->algorithm->takes_beta) {
        return snapshot->stage.beta;
    }
    if (!app->settings.given[id] && !snapshot->instance->drawn) {
        const Band *band = &problem->scoring.band;
        const double found[OPTION_COUNT] = {[OPTION_K] = (double)band->k,
                                            [OPTION_SHAPE] = band->shape,
                                            [OPTION_A] = problem->sibm.a,
                                            [OPTION_B] = problem->sibm.b,
                                            [OPTION_ALPHA] = problem->sibm.alpha};
        if (found[id] != 0) {
            return found[id];
        }
    }
    return settings_parameter(&app->settings, id);
}

static void write_value(const App *app, OptionId id, int direction, char *text, size_t size)
{
    const Option *option = &options[id];
    const double value = value_of(app, id);
    if (id == OPTION_SEED) {
        const uint64_t seed = app->settings.seed;
        text_format(text, size, "%" PRIu64,
                    direction < 0 ? seed - (seed > 0) : seed + (direction > 0));
    } else if (option->type == TYPE_CHOICE) {
        int count = 1;
        while (option->choices[count]) {
            count++;
        }
        int index = (int)value;
        do {
            index = (index + direction + count) % count;
        } while (direction && !*option->choices[index]);
        text_format(text, size, "%s", option->choices[index]);
    } else if (direction) {
        text_format(text, size, "%.12g", parameters_nudge(id, value, direction));
    } else {
        text_format(text, size, option->type == TYPE_COUNT ? "%.0f" : "%.4g", value);
    }
}

static void fill(const void *data, size_t row, TableCell *cells)
{
    const Parameters *list = data;
    const OptionId id = list->at[row];
    const bool chosen = row == list->app->overlay_row;
    TEXT_FORMAT(cells[0].text, " %s", options[id].name);
    TEXT_FORMAT(cells[1].text, "%s", chosen ? "‹" : "");
    write_value(list->app, id, 0, cells[2].text, sizeof cells[2].text);
    TEXT_FORMAT(cells[3].text, "%s", chosen ? "›" : "");
    cells[0].style = chosen ? BOLD(ROLE_TITLE) : PLAIN(ROLE_TEXT);
    cells[1].style = cells[3].style = BOLD(ROLE_ACCENT);
    cells[2].style = chosen                          ? BOLD(ROLE_TITLE)
                     : list->app->settings.given[id] ? PLAIN(ROLE_TEXT)
                                                     : PLAIN(ROLE_MUTED);
}

static void draw_thresholds(App *app, Rect area, const Subject *subject, const TheoryModel *model)
{
    Canvas *canvas = &app->canvas;
    widget_heading(canvas, &area, "Thresholds", NULL);
    app_picture(app, rect_cut_top(&area, 1), panel_gauge, subject);

    canvas_line(canvas, &area, PLAIN(ROLE_TEXT), ALIGN_LEFT, "as n grows: %s",
                regime_name(theory_regime(model)));
    const double chance = theory_exact_chance(model);
    if (isfinite(chance)) {
        canvas_line(canvas, &area, PLAIN(ROLE_MUTED), ALIGN_LEFT, "exact at this n: %.0f%%",
                    100 * chance);
    }
    if (area.height >= MAP_ROWS) {
        rect_cut_top(&area, 1);
        app_picture(app, rect_cut_top(&area, 2 * MAP_ROWS), panel_chance, subject);
    }
}

static void draw(App *app, Rect area)
{
    Canvas *canvas = &app->canvas;
    const Parameters list = parameters_of(app);
    const Subject subject = app_subject(app);
    app->overlay_row %= list.count;
    canvas_repeat(canvas, rect_cut_left(&area, 1), PLAIN(ROLE_FRAME), U'│');
    area = rect_inset(area, 1, 0);
    widget_heading(canvas, &area, "Parameters", NULL);
    const Rect rows = area;
    widget_table(
        canvas, &area,
        &(TableWidget){4,
                       {{.least = 8}, {.least = 1}, {NULL, ALIGN_CENTRE, 10}, {.least = 1}},
                       list.count,
                       app->overlay_row,
                       ACTION_PICK,
                       fill,
                       &list});
    if (rows.height >= (int)list.count) {
        const int y = rows.y + (int)app->overlay_row;
        canvas_hotspot(canvas, (Rect){rows.x + 9, y, 3, 1}, ACTION_LEFT, 0);
        canvas_hotspot(canvas, (Rect){rows.x + 24, y, 4, 1}, ACTION_RIGHT, 0);
    }
    const int gap = area.height > GAUGE_ROWS + 4;
    rect_cut_top(&area, gap);
    TheoryModel model;
    const bool placed = area.height >= GAUGE_ROWS && subject_theory(&subject, &model, NULL);
    Rect help = rect_cut_top(&area, int_min(3, area.height - (placed ? GAUGE_ROWS : 0)));
    char about[LINE_BYTES];
    option_describe(&options[list.at[app->overlay_row]], about, sizeof about);
    canvas_paragraph(canvas, &help, PLAIN(ROLE_MUTED), "%s", about);
    rect_cut_top(&area, gap && area.height > GAUGE_ROWS);
    if (placed) {
        draw_thresholds(app, area, &subject, &model);
    }
}

static void open(App *app)
{
    const Parameters list = parameters_of(app);
    static const OptionId signals[] = {OPTION_P, OPTION_MU, OPTION_SNR, OPTION_EPS, OPTION_BETA};
    for (size_t s = 0; s < COUNT_OF(signals); s++) {
        for (size_t row = 0; row < list.count; row++) {
            const bool displaced = signals[s] == OPTION_SNR && app->settings.given[OPTION_MU];
            app->overlay_row = list.at[row] == signals[s] && !displaced ? row : app->overlay_row;
        }
    }
}

static bool act(App *app, Action action, uint64_t argument)
{
    const Parameters list = parameters_of(app);
    const OptionId id = list.at[app->overlay_row % list.count];
    const int direction = (action == ACTION_FORWARD || action == ACTION_RIGHT) -
                          (action == ACTION_BACK || action == ACTION_LEFT);
    char line[LINE_BYTES];
    TEXT_FORMAT(line, "set %s ", options[id].name);
    if (action == ACTION_OPEN) {
        prompt_open(app, PROMPT_COMMAND, line);
    } else if (direction && id == OPTION_BETA && app_snapshot(app)->algorithm->takes_beta) {
        backlog_add(app, direction > 0 ? ACTION_COLDER : ACTION_HOTTER, 0);
    } else if (direction) {
        char value[WORD_BYTES];
        write_value(app, id, direction, value, sizeof value);
        TEXT_APPEND(line, "%s", value);
        backlog_submit(app, line);
    } else {
        return overlay_select(app, action, argument, list.count);
    }
    return true;
}

const Overlay overlay_parameters = {
    .dock = PANE_WIDTH,
    .hints = {{ACTION_DOWN, "choose"},
              {ACTION_FORWARD, "change"},
              {ACTION_OPEN, "type a value"},
              {ACTION_CANCEL, "close"}},
    .open = open,
    .draw = draw,
    .act = act,
};
