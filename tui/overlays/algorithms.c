// The menu of algorithms.
#include <string.h>

#include "study/run/algorithms.h"
#include "tui/app/app.h"
#include "tui/app/backlog.h"
#include "tui/overlays/overlays.h"

enum { MENU_WIDTH = 68, NOTE_ROWS = 3 };

typedef struct Menu {
    const Snapshot *snapshot;
    size_t count;
    const Algorithm *at[ALGORITHMS_MOST];
} Menu;

static Menu menu_of(const App *app)
{
    Menu menu = {.snapshot = app_snapshot(app)};
    menu.count = algorithm_list(app_settings(app), menu.snapshot->instance->problem.kind, menu.at);
    return menu;
}

static bool is_running(const Menu *menu, size_t row)
{
    return algorithm_stands_for(menu->at[row], menu->snapshot->algorithm);
}

static void open(App *app)
{
    const Menu menu = menu_of(app);
    for (size_t row = 0; row < menu.count; row++) {
        app->overlay_row = is_running(&menu, row) ? row : app->overlay_row;
    }
}

static void fill(const void *data, size_t row, TableCell *cells)
{
    const Menu *menu = data;
    const Algorithm *algorithm = menu->at[row];
    const bool applies = algorithm_applies(algorithm, &menu->snapshot->instance->problem, NULL);
    TEXT_FORMAT(cells[0].text, " %s", is_running(menu, row) ? "●" : " ");
    TEXT_FORMAT(cells[1].text, "%s", algorithm->name);
    TEXT_FORMAT(cells[2].text, "%s", algorithm->title);
    TEXT_FORMAT(cells[3].text, "%s", applies ? "" : "not for this instance");
    cells[0].style = PLAIN(ROLE_ACCENT);
    cells[1].style = applies ? BOLD(ROLE_ACCENT) : PLAIN(ROLE_MUTED);
    cells[2].style = PLAIN(applies ? ROLE_TEXT : ROLE_MUTED);
    cells[3].style = PLAIN(ROLE_MUTED);
}

static void draw(App *app, Rect area)
{
    const Menu menu = menu_of(app);
    Canvas *canvas = &app->canvas;
    app->overlay_row %= menu.count;
    Rect inside =
        widget_dialog(canvas, area, MENU_WIDTH, (int)menu.count + 1 + NOTE_ROWS, "Algorithm");
    Rect note = rect_cut_bottom(&inside, inside.height > 2 * NOTE_ROWS - 1 ? NOTE_ROWS : 0);
    widget_table(canvas, &inside,
                 &(TableWidget){.column_count = 4,
                                .row_count = menu.count,
                                .selected = app->overlay_row,
                                .click = ACTION_PICK,
                                .fill = fill,
                                .data = &menu});
    const Algorithm *chosen = menu.at[app->overlay_row];
    Error why;
    const bool applies = algorithm_applies(chosen, &menu.snapshot->instance->problem, &why);
    canvas_paragraph(canvas, &note, PLAIN(applies ? ROLE_MUTED : ROLE_WARNING), "%s",
                     applies ? chosen->summary : why.text);
}

static bool act(App *app, Action action, uint64_t argument)
{
    const Menu menu = menu_of(app);
    const Action as = action == ACTION_ALGORITHM || action == ACTION_FORWARD ? ACTION_DOWN
                      : action == ACTION_BACK                                ? ACTION_UP
                                                                             : action;
    const bool moved = overlay_select(app, as, argument, menu.count);
    if ((action != ACTION_OPEN && action != ACTION_PICK) || app->overlay_row >= menu.count) {
        return moved;
    }
    char line[WORD_BYTES];
    TEXT_FORMAT(line, "set algo %s", menu.at[app->overlay_row]->name);
    app->overlay = NULL;
    backlog_submit(app, line);
    return true;
}

const Overlay overlay_algorithms = {
    .hints = {{ACTION_DOWN, "choose"}, {ACTION_OPEN, "run it"}, {ACTION_CANCEL, "close"}},
    .open = open,
    .draw = draw,
    .act = act,
};
