#include "tui/frame/frame.h"

#include <string.h>

#include "io/text/path.h"
#include "tui/app/demo_player.h"
#include "tui/app/pixels.h"
#include "tui/app/state.h"
#include "tui/frame/status.h"
#include "tui/views/views.h"

enum { ROOMY_ROWS = 34, WIDE_COLUMNS = 150, OPENING_COLUMNS = 44 };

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
    const char *title = snapshot->instance->title;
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

static void draw_view(App *app, Rect body)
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

static Role write_ending(const Moment *moment, Rect area, char *text, size_t size)
{
    const Snapshot *snapshot = moment->snapshot;
    const Stage *stage = &snapshot->stage;
    const char *sentence = snapshot->has_move ? snapshot->move.sentence : "";
    const bool by_hand = snapshot->by_hand;
    if (by_hand || strstr(sentence, stage->reason)) {
        text_format(text, size, "%s", sentence);
    } else {
        text_format(text, size, "%s%s%s", sentence, *sentence ? " " : "", stage->reason);
        if (canvas_paragraph_height(text, area.width) > area.height) {
            text_format(text, size, "%s", stage->reason);
        }
    }
    return by_hand ? ROLE_ACCENT : stage->status == RUN_STOPPED ? ROLE_BAD : ROLE_GOOD;
}

// Returns the colour of the mark beside it.
static Role write_sentence(App *app, Rect area, char *text, size_t size)
{
    const Snapshot *snapshot = app_snapshot(app);
    const Judgement judgement = app->moment->judgement;
    if (findings_describe(app, text, size)) {
        return ROLE_WARNING;
    }
    if (snapshot->stage.status != RUN_GOING) {
        const Role role = write_ending(app->moment, area, text, size);
        if (snapshot->instance->fit.no_band) {
            text_format(text, size,
                        "No band was found beyond what noise would give, so this "
                        "order means nothing.");
            return ROLE_BAD;
        }
        return role;
    }
    if (!snapshot->has_move) {
        text_format(text, size, "%s: %s", snapshot->algorithm->name, snapshot->algorithm->summary);
        return ROLE_FRAME;
    }
    text_format(text, size, "%s", snapshot->move.sentence);
    if (!judgement.wrong || app->settings.hide_truth) {
        return ROLE_ACCENT;
    }
    if (!snapshot->move.can_choose) {
        return ROLE_BAD;
    }
    char verdict[MOVE_SENTENCE_BYTES];
    diagnosis_describe_judgement(snapshot->instance, &snapshot->move, judgement, verdict,
                                 sizeof verdict);
    text_append(text, size, " %s", verdict);
    return ROLE_BAD;
}

static void draw_sentence(App *app, Rect area)
{
    if (!app->moment) {
        return;
    }
    char text[CANVAS_TEXT_BYTES];
    Rect mark = rect_cut_left(&area, 2);
    const Role role = write_sentence(app, area, text, sizeof text);
    mark = rect_cut_top(&mark, canvas_paragraph_height(text, area.width));
    canvas_repeat(&app->canvas, rect_cut_left(&mark, 1), PLAIN(role), U'▌');
    canvas_paragraph(&app->canvas, &area, PLAIN(ROLE_TITLE), "%s", text);
}

void frame_compose(App *app)
{
    int width, height;
    tty_size(&width, &height);
    pictures_clear(app);
    canvas_begin(&app->canvas, width, height, pixels_begin(app, width, height));
    app->jobs.changed = false;

    Rect rest = {0, 0, app->canvas.width, app->canvas.height};
    const int margin = width >= WIDE_COLUMNS ? 2 : width >= 20 ? 1 : 0;
    const bool roomy = height >= ROOMY_ROWS;
    const Rect bottom = rect_inset(rect_cut_bottom(&rest, height >= 2), margin, 0);
    const Rect status = rect_cut_bottom(&rest, 1);
    draw_title(app, rect_cut_top(&rest, height >= 12));
    const Rect tab = draw_tabs(app, rect_inset(rect_cut_top(&rest, height >= 8), margin / 2, 0));
    draw_tab_rule(&app->canvas, rect_cut_top(&rest, roomy), tab);
    const Rect above = rest;

    const Rect sentence = rect_cut_bottom(&rest, height >= 16 ? 2 : height >= 6);
    draw_sentence(app, rect_inset(sentence, margin, 0));
    demo_player_draw(app, &rest);
    rect_cut_bottom(&rest, roomy);
    const Overlay *overlay = app->overlay;
    const Rect dock = rect_cut_right(&rest, overlay ? overlay->dock : 0);
    draw_view(app, rect_inset(rest, margin, 0));
    if (overlay) {
        overlay->draw(app, overlay->dock ? dock : above);
    }
    status_draw(app, status);
    status_draw_bottom(app, bottom, above);
}
