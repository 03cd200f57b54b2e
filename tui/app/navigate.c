#include "tui/app/navigate.h"

#include <string.h>

#include "tui/app/app.h"
#include "tui/app/state.h"

// Above this many rows the cursor takes longer strides, and a find zooms in.
enum { READABLE_ROWS = 200, FOUND_ROWS = 48, FEWEST_ROWS = 6 };

static Window whole_of(const App *app)
{
    return viewpoint_whole(app_snapshot(app)->instance);
}

static Window window_of(const App *app)
{
    const Viewpoint viewpoint = viewpoint_from_settings(&app->settings);
    return viewpoint_window(&viewpoint, app_snapshot(app)->instance);
}

static size_t within(double place, size_t count)
{
    return (size_t)fmax(0, fmin(round(place), (double)count - 1));
}

void navigate_show(App *app, double row, double column, size_t side)
{
    const Window whole = whole_of(app);
    if (side >= whole.rows) {
        settings_unset(&app->settings, OPTION_ZOOM);
        return;
    }
    app->settings.zoom =
        (Tuple){{within(row, whole.rows) + 1, within(column, whole.columns) + 1, side}};
    app->settings.given[OPTION_ZOOM] = true;
    const Window window = window_of(app);
    app->settings.zoom = (Tuple){{window.row + 1, window.column + 1, side}};
}

void navigate_put_cursor(App *app, size_t row, size_t column)
{
    app->settings.cursor = (Tuple){{row + 1, column + 1}};
    app->settings.given[OPTION_CURSOR] = true;
}

bool navigate_cursor(const App *app, size_t *row, size_t *column)
{
    const Viewpoint viewpoint = viewpoint_from_settings(&app->settings);
    return viewpoint_cursor(&viewpoint, app_snapshot(app)->instance, row, column);
}

// Where a cursor would start: on the move's vertex if it is in sight, or else in the middle.
static void find_focus(const App *app, size_t *row, size_t *column)
{
    const Snapshot *snapshot = app_snapshot(app);
    const Window window = window_of(app);
    *row = window.row + window.rows / 2;
    *column = window.column + window.columns / 2;
    if (snapshot->has_move && snapshot->move.subject != NO_VERTEX) {
        const size_t place = snapshot->stage.answer.position[snapshot->move.subject];
        if (place - window.row < window.rows) {
            *row = place;
            *column = place - window.column < window.columns ? place : *column;
        }
    }
}

static double start_showing(size_t place, size_t start, size_t count)
{
    return (double)(place < start ? place : place >= start + count ? place + 1 - count : start);
}

static double stride_over(size_t count)
{
    return count > READABLE_ROWS ? round(2.0 * (double)count / READABLE_ROWS) : 1;
}

void navigate_shift_cursor(App *app, int down, int across)
{
    const Window whole = whole_of(app);
    const Window window = window_of(app);
    size_t row, column;
    if (navigate_cursor(app, &row, &column)) {
        row = within((double)row + down * stride_over(window.rows), whole.rows);
        column = within((double)column + across * stride_over(window.columns), whole.columns);
    } else {
        find_focus(app, &row, &column);
    }
    navigate_put_cursor(app, row, column);
    navigate_show(app, start_showing(row, window.row, window.rows),
                  start_showing(column, window.column, window.columns), window.rows);
}

void navigate_move_cursor(App *app, Action action, uint64_t argument)
{
    (void)argument;
    navigate_shift_cursor(app, (action == ACTION_DOWN) - (action == ACTION_UP),
                          (action == ACTION_RIGHT) - (action == ACTION_LEFT));
}

void navigate_pan(App *app, Action action, uint64_t argument)
{
    (void)argument;
    const Window window = window_of(app);
    const int down = (action == ACTION_PAN_DOWN) - (action == ACTION_PAN_UP);
    const int across = (action == ACTION_PAN_RIGHT) - (action == ACTION_PAN_LEFT);
    navigate_show(app, (double)window.row + down * ceil((double)window.rows / 4),
                  (double)window.column + across * ceil((double)window.columns / 4), window.rows);
}

// The place (row, column) stays where it is on the screen.
void navigate_zoom(App *app, bool in, size_t row, size_t column)
{
    const Window window = window_of(app);
    const size_t half = (window.rows + 1) / 2;
    const size_t side = !in ? 2 * window.rows : half < FEWEST_ROWS ? window.rows : half;
    const double scale = (double)side / (double)window.rows;
    navigate_show(app, (double)row + 0.5 - ((double)row + 0.5 - (double)window.row) * scale,
                  (double)column + 0.5 - ((double)column + 0.5 - (double)window.column) * scale,
                  side);
}

static void centre_on(App *app, size_t row, size_t column, size_t side)
{
    const Window whole = whole_of(app);
    const double columns = (double)side * (double)whole.columns / (double)whole.rows;
    navigate_show(app, (double)row - floor((double)side / 2), (double)column - floor(columns / 2),
                  side);
}

void navigate_zoom_key(App *app, Action action, uint64_t argument)
{
    (void)argument;
    const Window window = window_of(app);
    size_t row, column;
    if (!navigate_cursor(app, &row, &column) || row - window.row >= window.rows ||
        column - window.column >= window.columns) {
        find_focus(app, &row, &column);
    }
    navigate_zoom(app, action == ACTION_ZOOM_IN, row, column);
    centre_on(app, row, column, action == ACTION_ZOOM_RESET ? SIZE_MAX : window_of(app).rows);
}

// A name in full, or else the next one after the cursor that holds the text.
static Vertex match(const App *app, const char *text)
{
    const Names *names = &app_snapshot(app)->instance->names;
    const Answer *answer = &app_stage(app)->answer;
    Vertex found = names_find(names, text);
    size_t row, column;
    const size_t first = navigate_cursor(app, &row, &column) ? row + 1 : 0;
    for (size_t i = 0; i < answer->n && found == NO_VERTEX; i++) {
        const Vertex v = answer->order[(first + i) % answer->n];
        found = strcasestr(names_at(names, v), text) ? v : NO_VERTEX;
    }
    return found;
}

void navigate_find(App *app, const char *name)
{
    const Instance *instance = app_snapshot(app)->instance;
    if (names_find(&instance->aside, name) != NO_VERTEX) {
        app_say(app, ROLE_WARNING, "%s has no data, so it is in no picture.", name);
        return;
    }
    const Vertex found = match(app, name);
    if (found == NO_VERTEX) {
        app_say(app, ROLE_BAD, "no vertex has '%s' in its name", name);
        return;
    }
    const size_t row = app_stage(app)->answer.position[found];
    const size_t column =
        !instance->kind->pairs ? 0 : row * whole_of(app).columns / whole_of(app).rows;
    const size_t rows = window_of(app).rows;
    navigate_put_cursor(app, row, column);
    centre_on(app, row, column, rows > READABLE_ROWS ? FOUND_ROWS : rows);
}
