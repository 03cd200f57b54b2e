// Two pages of text: the notes on the instance, and the command line of the screen.
#include <string.h>

#include "tui/overlays/overlays.h"
#include "tui/views/panels.h"

enum { NOTES_WIDTH = 90, PAGE_ROWS = 400 };

static void draw_notes(App *app, Rect area)
{
    Canvas page = {0};
    canvas_begin(&page, int_clamp(area.width - 8, 1, NOTES_WIDTH), PAGE_ROWS, app->canvas.style);
    Rect rest = {0, 0, page.width, page.height};
    canvas_fill(&page, rest, ROLE_SURFACE);
    canvas_paragraph(&page, &rest, BOLD(ROLE_TEXT), "%s", app_snapshot(app)->instance->title);
    rect_cut_top(&rest, 1);
    panel_facts(app, &page, &rest);
    overlay_show_page(app, area, &page, rest.y, "This instance");
    canvas_free(&page);
}

static bool act_notes(App *app, Action action, uint64_t argument)
{
    (void)argument;
    return overlay_scroll(app, action, ACTION_NOTES);
}

const Overlay overlay_notes = {
    .hints = {{ACTION_DOWN, "scroll"}, {ACTION_CANCEL, "close"}},
    .draw = draw_notes,
    .act = act_notes,
};

// The longest start of `text` that fits and ends between words, or else anywhere outside quotes.
// A backslash can continue a line only outside quotes, so a quoted word is closed and reopened.
static const char *find_break(const char *text, int width, bool *quoted)
{
    const char *between = NULL;
    bool inside = *quoted;
    const char *at = text;
    for (int used = 0; *at;) {
        const char *next = at;
        const uint32_t code = text_next(&next);
        const bool escapes = code == '\\' && !inside;
        used +=
            (int)character_columns(code) + (escapes ? (int)character_columns(text_next(&next)) : 0);
        if (used > width && at > text) {
            *quoted = !between && inside;
            return between ? between : at;
        }
        inside = inside != (code == '\'');
        // An option stays with its value.
        between = code == ' ' && !inside && *next == '-' ? next : between;
        at = next;
    }
    return at;
}

// With no margin or border, and each line continued as a shell would have it, so it can be copied.
static int write_lines(Canvas *page, const char *line)
{
    Rect rest = {0, 0, page->width, page->height};
    canvas_fill(page, rest, ROLE_SURFACE);
    bool quoted = false;
    for (const char *at = line; *at && !rect_empty(rest);) {
        const char *opening = quoted ? "'" : "";
        const char *end = find_break(at, page->width - 3, &quoted);
        canvas_line(page, &rest, BOLD(ROLE_TITLE), ALIGN_LEFT, "%s%.*s%s", opening, (int)(end - at),
                    at,
                    !*end    ? ""
                    : quoted ? "'\\"
                             : "\\");
        at = end;
    }
    return rest.y;
}

static void draw_command_line(App *app, Rect area)
{
    Canvas *canvas = &app->canvas;
    Settings settings;
    app_saved_state(app, &settings);
    pool_release(&app->pool, app->command_line);
    app->command_line = settings_command_line(&settings, "view", &app->pool);
    Canvas page = {0};
    canvas_begin(&page, area.width, PAGE_ROWS, canvas->style);
    int rows = 0;
    if (app->command_line) {
        text_make_printable(app->command_line);
        rows = write_lines(&page, app->command_line);
    }
    Rect box = rect_cut_bottom(&area, rows + 2);
    canvas_fill(canvas, box, ROLE_SURFACE);
    widget_heading(canvas, &box, "This command opens this screen", "it is printed when you quit");
    overlay_paste_page(app, box, &page, rows);
    canvas_free(&page);
}

static bool act_command_line(App *app, Action action, uint64_t argument)
{
    (void)argument;
    return (action == ACTION_UP || action == ACTION_DOWN || action == ACTION_COMMAND_LINE) &&
           overlay_scroll(app, action, ACTION_COMMAND_LINE);
}

const Overlay overlay_command_line = {
    .hints = {{ACTION_CANCEL, "close"}},
    .draw = draw_command_line,
    .act = act_command_line,
};
