#include "tui/frame/frame.h"

#include <string.h>

#include "figure/theory/regimes.h"
#include "io/text/path.h"
#include "tui/app/demo_player.h"
#include "tui/app/pixels.h"
#include "tui/app/state.h"
#include "tui/frame/narration.h"
#include "tui/frame/status.h"
#include "tui/views/views.h"

enum { ROOMY_ROWS = 34, WIDE_COLUMNS = 150, OPENING_COLUMNS = 44 };

// The instance's title, with the beta in force in place of the one that it was opened with.
static void write_title(const Snapshot *snapshot, char *text, size_t size)
{
    const char *title = snapshot->instance->title;
    const char *beta = strstr(title, " beta=");
    if (beta && snapshot->algorithm->takes_beta && snapshot->instance->drawn) {
        text_format(text, size, "%.*s beta=%.4g%s", (int)(beta - title), title,
                    snapshot->stage.beta, beta + 1 + strcspn(beta + 1, " "));
    } else {
        text_format(text, size, "%s", title);
    }
}

static void draw_phase_warning(App *app, Rect *line)
{
    const Snapshot *snapshot = app_snapshot(app);
    TheoryModel model;
    if (snapshot->instance->drawn && snapshot->algorithm->takes_beta &&
        subject_theory(&(Subject){.snapshot = snapshot}, &model, NULL) &&
        theory_margin(&model, GOAL_PHASE) < 1) {
        canvas_span_right(&app->canvas, line, BOLD(ROLE_WARNING), "  wrong phase");
    }
}

static void draw_title(App *app, Rect line)
{
    Canvas *canvas = &app->canvas;
    canvas_fill(canvas, line, ROLE_SURFACE);
    Rect badge = rect_cut_left(&line, 9);
    canvas_fill(canvas, badge, ROLE_ACCENT);
    canvas_span(canvas, &badge, BOLD(ROLE_BACKGROUND), " planted ");
    line = rect_inset(line, 1, 0);
    if (!app->moment) {
        return;
    }
    const Snapshot *snapshot = app_snapshot(app);
    const Algorithm *algorithm = snapshot->algorithm;
    char title[sizeof snapshot->instance->title + WORD_BYTES];
    write_title(snapshot, title, sizeof title);
    draw_phase_warning(app, &line);
    const Rect whole = line;
    if (canvas_text_width(title) + (int)(strlen(algorithm->name) + strlen(algorithm->title)) + 6 <=
        line.width) {
        canvas_span_right(canvas, &line, PLAIN(ROLE_MUTED), " (%s)", algorithm->title);
    }
    canvas_span_right(canvas, &line, BOLD(ROLE_ACCENT), "  %s", algorithm->name);
    canvas_hotspot(canvas, whole, ACTION_ALGORITHM, 0);
    canvas_hotspot(canvas, line, ACTION_PARAMETERS, 0);

    // Two spaces part the instance's name from its parameters.
    const char *gap = strstr(title, "  ");
    const int name_length = (int)(gap ? (size_t)(gap - title) : strlen(title));
    canvas_span(canvas, &line, BOLD(ROLE_TITLE), " %.*s", name_length, title);
    canvas_span(canvas, &line, PLAIN(ROLE_TEXT), "%s", title + name_length);
}

// Returns the columns of the current tab.
static Rect draw_tabs(App *app, Rect line)
{
    Canvas *canvas = &app->canvas;
    int needed = 0;
    for (int kind = 0; kind < VIEW_COUNT; kind++) {
        needed += (int)strlen(views_at((ViewKind)kind)->title) + 4;
    }
    const bool named = needed <= line.width;
    const int gap = int_clamp((line.width - needed) / VIEW_COUNT, 0, 2);
    Rect current = {0};
    for (int kind = 0; kind < VIEW_COUNT; kind++) {
        const bool chosen = (ViewKind)kind == app->settings.view;
        const char *title = named || chosen ? views_at((ViewKind)kind)->title : "";
        Rect tab = rect_cut_left(&line, (int)strlen(title) + (*title ? 4 : 3));
        rect_cut_left(&line, gap);
        canvas_hotspot(canvas, tab, ACTION_VIEW, (uint64_t)kind);
        if (chosen) {
            current = tab;
            canvas_fill(canvas, tab, ROLE_SELECTION);
        }
        canvas_span(canvas, &tab, (Style){ROLE_ACCENT, chosen}, " %d ", kind + 1);
        canvas_span(canvas, &tab, chosen ? BOLD(ROLE_TITLE) : PLAIN(ROLE_MUTED), "%s", title);
    }
    return current;
}

static void draw_tab_rule(Canvas *canvas, Rect line, Rect tab)
{
    canvas_repeat(canvas, line, PLAIN(ROLE_GRID), U'─');
    canvas_repeat(canvas, (Rect){tab.x, line.y, tab.width, line.height}, PLAIN(ROLE_ACCENT), U'━');
}

static void draw_opening(App *app, Rect body)
{
    Canvas *canvas = &app->canvas;
    const Settings *settings = &app->settings;
    const Progress *progress = worker_progress(app->worker);
    const char *label = progress->label;
    const char *file = *settings->samples ? settings->samples : settings->file;
    Rect area = rect_centre(body, OPENING_COLUMNS, 3);
    canvas_line(canvas, &area, BOLD(ROLE_TITLE), ALIGN_CENTRE, "Opening %s",
                *file ? path_base(file) : "the instance");
    widget_bar(canvas, rect_cut_top(&area, 1), label ? progress->fraction : 0, ROLE_ACCENT);
    canvas_line(canvas, &area, PLAIN(ROLE_MUTED), ALIGN_CENTRE, "%s", label ? label : "");
}

void frame_draw_view(App *app, Rect body)
{
    const View *view = views_current(app);
    app->body = body;
    if (!view && app->work != WORKER_IDLE) {
        draw_opening(app, body);
        return;
    }
    if (!view) {
        widget_notice(&app->canvas, body,
                      "Nothing is open. Type :open FILE, or press d for the demos.");
        return;
    }
    Rect panes[VIEW_PANES] = {0};
    const size_t count = view->arrange(app, views_state(app), body, panes);
    const uint64_t enlarged = app->settings.pane <= count ? app->settings.pane : 0;
    for (size_t pane = 0; pane < count; pane++) {
        const Rect area = enlarged ? body : panes[pane];
        if (!rect_empty(area) && (!enlarged || pane + 1 == enlarged)) {
            app->pane_drawn = pane;
            view->draw(app, views_state(app), pane, area);
        }
    }
}

static void draw_body(App *app, Rect body, Rect above, int margin)
{
    const Overlay *overlay = app->overlay;
    const Rect dock = rect_cut_right(&body, overlay ? overlay->dock : 0);
    if (!demo_player_draw_text_page(app, body)) {
        frame_draw_view(app, rect_inset(body, margin, 0));
    }
    if (overlay) {
        overlay->draw(app, overlay->dock ? dock : above);
    }
}

// Only the view and one caption. The bottom line is blank but for a message or a command.
static void compose_presented(App *app, Rect rest, int margin)
{
    const bool talking =
        app->prompt.kind != PROMPT_NONE || *app->message || app->overlay || app_shows_work(app);
    const Rect bottom = rect_inset(rect_cut_bottom(&rest, 1), margin, 0);
    const Rect above = rest;
    if (app->demo_player.demo) {
        demo_player_draw(app, &rest);
    } else {
        narration_draw(app, &rest, margin);
    }
    draw_body(app, rect_inset(rest, 0, rest.height >= ROOMY_ROWS - 12), above, margin);
    if (talking) {
        status_draw_bottom(app, bottom, above);
    }
}

void frame_compose(App *app)
{
    int width, height;
    tty_size(&width, &height);
    canvas_begin(&app->canvas, width, height, pixels_begin(app, width, height));
    frame_draw(app);
}

void frame_draw(App *app)
{
    pictures_clear(app);
    app->jobs.changed = false;
    const int width = app->canvas.width, height = app->canvas.height;
    Rect rest = {0, 0, width, height};
    const int margin = width >= WIDE_COLUMNS ? 2 : width >= 20 ? 1 : 0;
    if ((app->settings.present && app->moment) || demo_player_at_text_page(app)) {
        compose_presented(app, rest, margin);
        return;
    }
    const bool roomy = height >= ROOMY_ROWS;
    const Rect bottom = rect_inset(rect_cut_bottom(&rest, height >= 2), margin, 0);
    const Rect status = rect_cut_bottom(&rest, 1);
    draw_title(app, rect_cut_top(&rest, height >= 12));
    const Rect tab = draw_tabs(app, rect_inset(rect_cut_top(&rest, height >= 8), margin / 2, 0));
    draw_tab_rule(&app->canvas, rect_cut_top(&rest, roomy), tab);
    const Rect above = rest;

    narration_draw(app, &rest, margin);
    demo_player_draw(app, &rest);
    rect_cut_bottom(&rest, roomy);
    draw_body(app, rest, above, margin);
    status_draw(app, status);
    status_draw_bottom(app, bottom, above);
}
