// The observed graph on a circle, before and after, and its difference from the truth.
#include "tui/views/panel_move.h"

enum { PANE_AFTER, PANE_DIFFERENCE, PANE_BEFORE, PANE_MOVE, PANE_TRACE, PANE_COUNT };
enum { LABEL_ROWS = 2 };

static bool has_graph(const App *app)
{
    return app_snapshot(app)->instance->kind->pairs;
}

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)state;
    static const size_t circles[] = {PANE_BEFORE, PANE_AFTER, PANE_DIFFERENCE};
    const int last = app_shows_truth(app) ? 2 : 1;
    const int first = !has_graph(app) ? last : last == 2 && body.width < 66 ? 1 : 0;
    const int count = last - first + 1;

    if (!has_graph(app) && last == 1) {
        panes[PANE_AFTER] = body;
        return PANE_COUNT;
    }
    // The move goes beside the circles or beneath them, wherever they leave room.
    const int across = count * 2 * (body.height - LABEL_ROWS);
    panes[PANE_MOVE] = panel_cut_column(app, &body, across * 7 / 8);
    if (rect_empty(panes[PANE_MOVE])) {
        panes[PANE_TRACE] = panel_cut_strip(app, &body, body.width / count / 2 + LABEL_ROWS);
        panes[PANE_MOVE] = panel_share_strip(app, &panes[PANE_TRACE]);
    }
    const int gap = body.width > 100 ? PANE_GAP : 1;
    const int width = (body.width + gap) / count - gap;
    for (int i = first; i <= last; i++) {
        panes[circles[i]] = rect_cut_left(&body, width);
        rect_cut_left(&body, gap);
    }
    return PANE_COUNT;
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    (void)state;
    static FigureFunction *const pictures[PANE_COUNT] = {[PANE_BEFORE] = panel_graph_before,
                                                         [PANE_AFTER] = panel_graph_after,
                                                         [PANE_DIFFERENCE] = figure_diff,
                                                         [PANE_TRACE] = figure_trace};
    if (!has_graph(app) && (pane == PANE_BEFORE || pane == PANE_AFTER)) {
        widget_notice(app_canvas(app), area, "Votes have no graph: see views 1 and 3.");
    } else {
        panel_picture_or_move(app, area, pictures[pane]);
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
    const bool square = has_graph(app);
    if (navigate_cursor(app, &row, &column) && square) {
        navigate_put_cursor(app, row, row);
    }
    navigate_shift_cursor(app, along, square ? along : 0);
    return true;
}

const View view_graph = {.title = "Graph", .arrange = arrange, .draw = draw, .act = act};
