#include "tui/control/input.h"

#include <signal.h>

#include "figure/subject/hit.h"
#include "tui/app/demo_player.h"
#include "tui/app/history.h"
#include "tui/app/prompt.h"
#include "tui/app/selection.h"
#include "tui/control/actions.h"
#include "tui/control/dispatch.h"
#include "tui/frame/frame.h"
#include "tui/overlays/overlays.h"
#include "tui/views/views.h"

static void route(App *app, Action action, uint64_t argument)
{
    const Overlay *overlay = app->overlay;
    if (action == ACTION_NONE || (overlay && overlay->act(app, action, argument))) {
        return;
    }
    if (overlay && !overlay->dock && action != ACTION_CANCEL && action != ACTION_REDRAW &&
        action != ACTION_THEME) {
        app->overlay = NULL;
    }
    if (action == ACTION_FORWARD && demo_player_at_last_slide(app)) {
        gallery_offer_next(app);
        return;
    }
    action = demo_player_act(app, action);
    if (action == ACTION_NONE) {
        return;
    }
    const View *view = app->overlay && action == ACTION_CANCEL ? NULL : views_current(app);
    if (!view || !view->act || !view->act(app, views_state(app), action, argument)) {
        dispatch_action(app, action, argument);
    }
}

static Point point_in(const Picture *picture, const Event *event)
{
    const Medium *medium = &picture->scene.medium;
    const Rect rect = picture->rect;
    return (Point){(event->x - rect.x + 0.5) * medium->width / rect.width,
                   (event->y - rect.y + 0.5) * medium->height / rect.height};
}

static const Picture *picture_at(const App *app, const Event *event)
{
    for (size_t i = 0; i < app->picture_count; i++) {
        if (rect_holds(app->pictures[i].rect, event->x, event->y)) {
            return &app->pictures[i];
        }
    }
    return NULL;
}

// In a finished order, a drag selects if there is nothing to pan or if it starts on the diagonal.
static bool starts_block(const App *app, Hit hit)
{
    const Stage *stage = app_stage(app);
    return stage->answer.kind == ANSWER_ORDER && stage->status != RUN_GOING &&
           hit.shown_row == hit.row &&
           (!app->settings.given[OPTION_ZOOM] ||
            (double)places_along(hit.row, hit.column) <= hit.rows_per_unit);
}

static void press_picture(App *app, const Picture *picture, const Event *event)
{
    const View *view = views_current(app);
    const Point at = point_in(picture, event);
    if (view->click && view->click(app, views_state(app), picture->pane, &picture->scene, at)) {
        return;
    }
    const Hit hit = scene_hit(&picture->scene, app_snapshot(app), at);
    if (hit.kind == HIT_CELL) {
        const Viewpoint viewpoint = viewpoint_from_settings(&app->settings);
        const Medium *medium = &picture->scene.medium;
        app->drag = (Drag){starts_block(app, hit) ? DRAG_SELECT : DRAG_PAN,
                           event->x,
                           event->y,
                           viewpoint_window(&viewpoint, app_snapshot(app)->instance),
                           hit.rows_per_unit * medium->height / picture->rect.height,
                           hit.columns_per_unit * medium->width / picture->rect.width};
    }
    if (hit.kind != HIT_NOTHING) {
        navigate_put_cursor(app, hit.row, hit.column);
    }
}

static void press(App *app, const Event *event)
{
    const Hotspot *spot = canvas_hotspot_at(&app->canvas, event->x, event->y);
    const Picture *picture = picture_at(app, event);
    app->drag =
        (Drag){.kind = spot && spot->action == ACTION_SEEK ? DRAG_SEEK : DRAG_NONE, .y = event->y};
    if (spot) {
        route(app, spot->action, spot->argument);
    } else if (app->overlay && !app->overlay->dock) {
        app->overlay = NULL;
    } else if (picture) {
        press_picture(app, picture, event);
    }
}

static void drag(App *app, const Event *event)
{
    const Drag *from = &app->drag;
    const Hotspot *spot = canvas_hotspot_at(&app->canvas, event->x, from->y);
    size_t row, column;
    if (from->kind == DRAG_SELECT && navigate_cursor(app, &row, &column)) {
        const double reached = (double)row + round((event->y - from->y) * from->rows_per_cell);
        selection_set(app, row,
                      (size_t)fmax(0, fmin(reached, (double)app_stage(app)->answer.n - 1)));
    } else if (from->kind == DRAG_PAN) {
        navigate_show(app, (double)from->window.row - (event->y - from->y) * from->rows_per_cell,
                      (double)from->window.column - (event->x - from->x) * from->columns_per_cell,
                      from->window.rows);
    } else if (from->kind == DRAG_SEEK && spot && spot->action == ACTION_SEEK) {
        dispatch_action(app, ACTION_SEEK, spot->argument);
    }
}

static void turn_wheel(App *app, const Event *event)
{
    const bool up = event->kind == EVENT_WHEEL_UP;
    const Picture *picture = app->overlay && !app->overlay->dock ? NULL : picture_at(app, event);
    if (!picture) {
        route(app, up ? ACTION_UP : ACTION_DOWN, 0);
        return;
    }
    const Hit hit = scene_hit(&picture->scene, app_snapshot(app), point_in(picture, event));
    if (hit.kind == HIT_CELL) {
        navigate_zoom(app, up, hit.shown_row, hit.shown_column);
    }
}

// Ctrl-C stops what is going on. With nothing to stop it quits, and a second one does not ask.
static void interrupt(App *app)
{
    const bool working = app_is_working(app);
    const bool stopping = progress_cancelled(worker_progress(app->worker));
    if (app->prompt.kind == PROMPT_COMMAND || app->prompt.kind == PROMPT_FIND) {
        prompt_key(app, "Esc");
    } else if (working && !stopping && !app->player.playing && app->prompt.kind == PROMPT_NONE) {
        app->overlay = NULL;
        action_perform(app, ACTION_CANCEL, 0);
    } else if (history_would_lose(app) && app->prompt.kind == PROMPT_NONE) {
        action_perform(app, ACTION_QUIT, 1);
    } else {
        app->quitting = true;
        app->signal = SIGINT;
    }
}

static void point(App *app, const Event *event)
{
    if (app->prompt.kind != PROMPT_NONE) {
        return;
    }
    if (event->kind == EVENT_DRAG) {
        drag(app, event);
        return;
    }
    // The mouse must meet what earlier events have left, even if that was never shown.
    if (app->dirty || app->jobs.changed) {
        frame_compose(app);
    }
    app->message[0] = '\0';
    (event->kind == EVENT_PRESS ? press : turn_wheel)(app, event);
}

static void type(App *app, const char *key)
{
    app->message[0] = '\0';
    uint64_t argument = 0;
    const Action action = keys_action(key, app->settings.view, &argument);
    if (app->prompt.kind != PROMPT_NONE && action != ACTION_REDRAW) {
        prompt_key(app, key);
    } else {
        route(app, action, argument);
    }
}

void input_handle(App *app, const Event *event)
{
    switch (event->kind) {
    case EVENT_KEY:
        type(app, event->key);
        break;
    case EVENT_PASTE:
        prompt_paste(app, event->key[0]);
        break;
    case EVENT_RELEASE:
        app->drag.kind = DRAG_NONE;
        return;
    case EVENT_REPAINT:
        printer_forget(&app->printer);
        break;
    case EVENT_REPLY:
        break;
    case EVENT_INTERRUPT:
        interrupt(app);
        break;
    case EVENT_END:
        app->quitting = true;
        app->signal = event->signal;
        break;
    default:
        point(app, event);
    }
    app->dirty = true;
}
