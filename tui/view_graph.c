// The observed graph on a circle, before and after, and its difference from the truth.
#include "tui/app.h"
#include "tui/panels.h"

enum { PANE_AFTER, PANE_DIFFERENCE, PANE_BEFORE, PANE_MOVE, PANE_COUNT };

static bool has_truth(const App *app)
{
    const Viewpoint viewpoint = viewpoint_from_settings(app_settings(app));
    return viewpoint_truth(&viewpoint, app_snapshot(app)->instance) != NULL;
}

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)state;
    const int circle = 2 * body.height;
    if (!has_truth(app)) {
        panes[PANE_MOVE] = panel_cut_column(&body, 54);
        panes[PANE_BEFORE] = rect_cut_left(&body, body.width / 2);
        panes[PANE_AFTER] = body;
    } else if (body.height >= 30 && body.width < 3 * circle - 20) {
        // Two large circles, and a column for the smaller one and the move.
        Rect column = rect_cut_left(&body, int_max(30, body.width / 5));
        rect_cut_left(&body, PANE_GAP);
        panes[PANE_BEFORE] =
            rect_cut_top(&column, int_min(column.width / 2 + 3, column.height / 2));
        rect_cut_top(&column, 1);
        panes[PANE_MOVE] = column;
        panes[PANE_AFTER] = rect_cut_left(&body, body.width / 2 - 1);
        rect_cut_left(&body, PANE_GAP);
        panes[PANE_DIFFERENCE] = body;
    } else {
        panes[PANE_MOVE] = panel_cut_column(&body, 3 * circle - 20);
        const int count = body.width >= 66 ? 3 : 2;
        const int width = (body.width - (count - 1)) / count;
        panes[PANE_BEFORE] = rect_cut_left(&body, count == 3 ? width : 0);
        rect_cut_left(&body, count == 3);
        panes[PANE_AFTER] = rect_cut_left(&body, width);
        rect_cut_left(&body, 1);
        panes[PANE_DIFFERENCE] = body;
    }
    return PANE_COUNT;
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    (void)state;
    static FigureFunction *const pictures[PANE_COUNT] = {[PANE_BEFORE] = panel_graph_before,
                                                         [PANE_AFTER] = panel_graph_after,
                                                         [PANE_DIFFERENCE] = figure_diff};
    const Subject subject = app_subject(app);
    if (pictures[pane]) {
        app_picture(app, area, pictures[pane], &subject);
    } else {
        panel_move(app, area);
    }
}

// A graph has vertices and no cells, so the cursor keeps to the diagonal.
static bool act(App *app, void *state, Action action, uint64_t argument)
{
    (void)state, (void)argument;
    const int along = (action == ACTION_DOWN || action == ACTION_RIGHT) -
                      (action == ACTION_UP || action == ACTION_LEFT);
    if (along == 0) {
        return false;
    }
    size_t row, column;
    const bool square = app_snapshot(app)->instance->problem.kind != PROBLEM_VOTES;
    if (navigate_cursor(app, &row, &column) && square) {
        navigate_put_cursor(app, row, row);
    }
    navigate_shift_cursor(app, along, square ? along : 0);
    return true;
}

static bool export(App *app, void *state, Settings *settings, Subject *subject, Error *error)
{
    (void)state, (void)subject, (void)error;
    const bool circles = settings->pane == PANE_BEFORE + 1 || settings->pane == PANE_AFTER + 1;
    settings->figure = has_truth(app) && !circles ? FIGURE_DIFF : FIGURE_GRAPH;
    return true;
}

const View view_graph = {
    .title = "Graph", .arrange = arrange, .draw = draw, .act = act, .export = export};
