// The heatmaps before and after, with the move beside them and the run's trace where there is room.
#include "tui/views/panel_move.h"

enum { PANE_BOTH, PANE_REORDERED, PANE_OBSERVED, PANE_MOVE, PANE_TRACE, PANE_COUNT };
enum { LEAST_WIDTH = 54, LABEL_COLUMNS = 8, LABEL_ROWS = 3 };
enum { MOVE_ROWS = 13, STRIP_COLUMNS = 66 };

// The move gives up its column where that alone would make the heatmaps merge their cells.
static int least_width(const App *app, Rect body)
{
    const Problem *problem = &app_snapshot(app)->instance->problem;
    const int n = (int)problem->n;
    const bool whole = app_snapshot(app)->instance->kind->pairs &&
                       2 * n + LABEL_COLUMNS <= body.width && n / 2 + LABEL_ROWS <= body.height;
    return int_max(LEAST_WIDTH, whole ? 2 * n + LABEL_COLUMNS : 0);
}

// Two squares side by side need a row for every four columns, and two more for their labels.
static int rows_for(int width)
{
    return width / 4 + 2;
}

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)state;
    const int least = least_width(app, body);
    if (body.height >= rows_for(body.width) + MOVE_ROWS && body.width >= STRIP_COLUMNS) {
        panes[PANE_TRACE] = panel_cut_strip(app, &body, rows_for(body.width));
        panes[PANE_MOVE] = panel_share_strip(app, &panes[PANE_TRACE]);
    } else {
        Rect maps = body;
        panel_cut_column(app, &maps, least);
        panes[PANE_TRACE] = panel_cut_strip(app, &body, rows_for(maps.width));
        panes[PANE_MOVE] = panel_cut_column(app, &body, least);
    }
    panes[PANE_BOTH] = body;
    return PANE_COUNT;
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    (void)state;
    static FigureFunction *const pictures[PANE_COUNT] = {[PANE_BOTH] = figure_heatmaps,
                                                         [PANE_REORDERED] = panel_reordered,
                                                         [PANE_OBSERVED] = panel_observed,
                                                         [PANE_TRACE] = figure_trace};
    panel_picture_or_move(app, area, pictures[pane]);
}

static bool export(App *app, void *state, Settings *settings, Subject *subject, Error *error)
{
    (void)app, (void)state, (void)subject;
    return settings_set(settings, "figure", "heatmaps", error);
}

const View view_matrix = {.title = "Matrix", .arrange = arrange, .draw = draw, .export = export};
