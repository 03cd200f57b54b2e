#include "tui/views/views.h"

#include "tui/app/state.h"

static const View *const views[VIEW_COUNT] = {
    [VIEW_MATRIX] = &view_matrix,       [VIEW_GRAPH] = &view_graph,
    [VIEW_ALGORITHM] = &view_algorithm, [VIEW_THEORY] = &view_theory,
    [VIEW_EXPLAIN] = &view_explain,     [VIEW_COMPARE] = &view_compare,
    [VIEW_PHASE] = &view_phase,
};

const View *views_at(ViewKind kind)
{
    return views[kind];
}

void *views_state(const App *app)
{
    return app->view_states[app->entered];
}

const View *views_current(App *app)
{
    const ViewKind kind = app->settings.view;
    const View *view = views[kind];
    if (!app->view_states[kind]) {
        app->view_states[kind] = pool_alloc(&app->pool, 1, view->state_size + 1);
    }
    if (!app->moment || !app->view_states[kind]) {
        return NULL;
    }
    app->entered = kind;
    return view;
}

void views_switch(App *app, Action action, uint64_t argument)
{
    Settings *settings = &app->settings;
    const uint64_t turn = action == ACTION_NEXT_VIEW ? 1 : VIEW_COUNT - 1;
    const uint64_t kind = action == ACTION_VIEW ? argument : (settings->view + turn) % VIEW_COUNT;
    if (kind < VIEW_COUNT) {
        settings->view = (ViewKind)kind;
        settings->given[OPTION_VIEW] = kind != VIEW_MATRIX;
        settings_unset(settings, OPTION_PANE);
    }
}

void views_enlarge(App *app, Action action, uint64_t argument)
{
    (void)action, (void)argument;
    const View *view = views_current(app);
    Rect panes[VIEW_PANES] = {0};
    const size_t count = view ? view->arrange(app, views_state(app), app->body, panes) : 0;
    Settings *settings = &app->settings;
    const size_t first = view && view->lead ? view->lead(app) + 1 : 1;
    const size_t next = count ? settings->pane % count + 1 : 0;
    settings->pane = settings->pane == 0 && count ? first : next == first ? 0 : next;
    settings->given[OPTION_PANE] = settings->pane > 0;
}
