// The help page, from the tables of keys and commands.
#include <string.h>

#include "tui/overlays/overlays.h"

enum { KEY_WIDTH = 12, KEYS_COLUMN = 37, COMMAND_WIDTH = 30, COMMANDS_COLUMN = 76, GUTTER = 2 };
enum { MOST_COLUMNS = 4, PAGE_ROWS = 256 };

typedef struct HelpColumns {
    int count;
    Rect at[MOST_COLUMNS];
} HelpColumns;

static HelpColumns split(Rect area, int least)
{
    HelpColumns columns = {
        .count = int_clamp((area.width + GUTTER) / (least + GUTTER), 1, MOST_COLUMNS)};
    const int width = (area.width + GUTTER) / columns.count - GUTTER;
    for (int i = 0; i < columns.count; i++) {
        columns.at[i] = rect_cut_left(&area, width);
        rect_cut_left(&area, GUTTER);
    }
    return columns;
}

static Rect *shortest(HelpColumns *columns)
{
    Rect *found = columns->at;
    for (int i = 1; i < columns->count; i++) {
        found = columns->at[i].y < found->y ? &columns->at[i] : found;
    }
    return found;
}

static int bottom_of(const HelpColumns *columns)
{
    int bottom = 0;
    for (int i = 0; i < columns->count; i++) {
        bottom = int_max(bottom, columns->at[i].y);
    }
    return bottom;
}

static void draw_entry(Canvas *page, Rect *area, int width, const char *name, const char *arguments,
                       const char *help)
{
    Rect text = *area;
    Rect label = rect_cut_left(&text, int_min(width, area->width / 2));
    canvas_span(page, &label, BOLD(ROLE_ACCENT), "%s", name);
    canvas_span(page, &label, PLAIN(ROLE_MUTED), "%s", arguments);
    canvas_paragraph(page, &text, PLAIN(ROLE_TEXT), "%s", help);
    rect_cut_top(area, int_max(1, text.y - area->y));
}

static void draw_group(Canvas *page, Rect *area, KeyGroup group)
{
    widget_heading(page, area, key_group_titles[group], NULL);
    for (const KeyRow *row = key_rows; row < key_rows + key_row_count; row++) {
        char label[WORD_BYTES];
        keys_label(row, label, sizeof label);
        if (row->group == group) {
            draw_entry(page, area, KEY_WIDTH, label, "", row->help);
        }
    }
    rect_cut_top(area, 1);
}

// Returns the rows used.
static int draw_page(Canvas *page)
{
    static const KeyGroup order[] = {KEYS_RUN,      KEYS_GENERAL, KEYS_LOOK,
                                     KEYS_INSTANCE, KEYS_FIX,     KEYS_VIEWS};
    Rect area = {0, 0, page->width, page->height};
    canvas_fill(page, area, ROLE_SURFACE);
    HelpColumns keys = split(area, page->width > 100 ? KEYS_COLUMN + 6 : KEYS_COLUMN - 1);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        draw_group(page, shortest(&keys), order[i]);
    }
    rect_cut_top(&area, bottom_of(&keys));
    widget_heading(page, &area, "Commands", "Tab completes them; Up recalls them");
    HelpColumns commands = split(area, COMMANDS_COLUMN);
    const int each = (VERB_COUNT + commands.count - 1) / commands.count;
    for (int verb = 0; verb < VERB_COUNT; verb++) {
        char name[WORD_BYTES];
        TEXT_FORMAT(name, ":%s ", verbs[verb].name);
        draw_entry(page, &commands.at[verb / each], COMMAND_WIDTH + 1, name, verbs[verb].arguments,
                   verbs[verb].help);
    }
    return bottom_of(&commands);
}

static void draw(App *app, Rect area)
{
    Canvas page = {0};
    canvas_begin(&page, int_clamp(area.width - 4, 1, 2 * COMMANDS_COLUMN + GUTTER), PAGE_ROWS,
                 app->canvas.style);
    overlay_show_page(app, area, &page, draw_page(&page), "Keys and commands");
    canvas_free(&page);
}

static bool act(App *app, Action action, uint64_t argument)
{
    (void)argument;
    return overlay_scroll(app, action, ACTION_HELP);
}

const Overlay overlay_help = {
    .hints = {{ACTION_DOWN, "scroll"}, {ACTION_FORWARD, "page"}, {ACTION_CANCEL, "close"}},
    .draw = draw,
    .act = act,
};
