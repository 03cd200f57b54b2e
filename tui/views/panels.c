#include "tui/views/panels.h"

#include <ctype.h>

enum { NARROWEST_COLUMN = 20, WIDEST_COLUMN = 48, RULE_INDENT = 2 };
enum { LEAST_STRIP_ROWS = 8, NOTE_COLUMNS = 28 };

Rect panel_cut_column(Rect *body, int spare)
{
    const int width =
        int_clamp(body->width / (body->width < 160 ? 4 : 5), NARROWEST_COLUMN, WIDEST_COLUMN);
    const int gap = body->width > 100 ? PANE_GAP : 1;
    if (body->width - width - gap < spare) {
        return (Rect){0};
    }
    const Rect column = rect_cut_right(body, width);
    rect_cut_right(body, gap);
    return column;
}

Rect panel_cut_strip(Rect *body, int rows)
{
    const int spare = body->height - rows;
    if (spare < LEAST_STRIP_ROWS - 2 || rows < 2 * LEAST_STRIP_ROWS) {
        return (Rect){0};
    }
    const Rect strip =
        rect_cut_bottom(body, int_clamp(spare - 1, LEAST_STRIP_ROWS, body->height / 2));
    rect_cut_bottom(body, spare > LEAST_STRIP_ROWS);
    return strip;
}

Rect panel_share_strip(Rect *strip)
{
    const Rect column = rect_cut_right(strip, int_min(strip->width * 2 / 5, WIDEST_COLUMN));
    rect_cut_right(strip, PANE_GAP);
    return column;
}

void panel_offer(Canvas *canvas, Rect *area, Action action, const char *label)
{
    char key[WORD_BYTES];
    keys_first(action, key, sizeof key);
    Rect line = rect_cut_top(area, 1);
    canvas_hotspot(canvas, line, action, 0);
    canvas_span(canvas, &line, BOLD(ROLE_ACCENT), "%s", key);
    canvas_span(canvas, &line, PLAIN(ROLE_MUTED), " %s", label);
}

void panel_facts(App *app, Canvas *canvas, Rect *area)
{
    enum { LABEL = 10 };
    const Instance *instance = app_snapshot(app)->instance;
    const Problem *problem = &instance->problem;
    const Style plain = PLAIN(ROLE_TEXT);
    widget_fact(canvas, area, LABEL, instance->kind->members, plain, "%zu", problem->n);
    if (problem->votes) {
        widget_fact(canvas, area, LABEL, "polls", plain, "%zu", problem->votes->m);
    } else if (!instance->observed.dense) {
        widget_fact(canvas, area, LABEL, "edges", plain, "%zu",
                    weights_entries(&instance->observed) / 2);
    }
    if (instance_hides_order(instance)) {
        const Band *band = &problem->scoring.band;
        widget_fact(canvas, area, LABEL, "hidden", plain, "a %s", shape_name(band->shape));
        widget_fact(canvas, area, LABEL, "k", plain, "%zu a side", band->k);
    } else {
        widget_fact(canvas, area, LABEL, "hidden", plain, "two sides");
    }
    widget_fact(canvas, area, LABEL, "truth", plain,
                instance_truth(instance) ? "known" : "unknown");
    if (area->width < NOTE_COLUMNS && instance->note_count > 0 && canvas == app_canvas(app)) {
        rect_cut_top(area, 1);
        panel_offer(canvas, area, ACTION_NOTES, "how it was read");
        return;
    }
    for (size_t i = 0; i < instance->note_count; i++) {
        rect_cut_top(area, 1);
        canvas_paragraph(canvas, area, PLAIN(ROLE_MUTED), "%s", instance->notes[i]);
    }
}

int panel_rules_height(const App *app, int width)
{
    const Algorithm *algorithm = app_snapshot(app)->algorithm;
    int height = 1;
    for (size_t i = 0; i < algorithm->rule_count; i++) {
        height += canvas_paragraph_height(algorithm->rules[i], width - RULE_INDENT);
    }
    return height;
}

// Where room is short, rules other than the current one are cut to a line each.
void panel_rules(App *app, Rect area)
{
    Canvas *canvas = app_canvas(app);
    const Snapshot *snapshot = app_snapshot(app);
    const Algorithm *algorithm = snapshot->algorithm;
    const int count = (int)algorithm->rule_count;
    const int current = snapshot->has_move && !snapshot->by_hand ? (int)snapshot->move.rule : -1;
    const int width = area.width - RULE_INDENT;
    const int spare = area.height - panel_rules_height(app, area.width);
    char title[LINE_BYTES];
    TEXT_FORMAT(title, "%c%s", toupper((unsigned char)algorithm->title[0]), algorithm->title + 1);
    widget_heading(canvas, &area, title, NULL);
    const int lit_rows = current >= 0 && current < count
                             ? canvas_paragraph_height(algorithm->rules[current], width)
                             : 0;
    int owed = -spare;
    for (int i = int_clamp(current + lit_rows - area.height, 0, current); i < count; i++) {
        int rows = canvas_paragraph_height(algorithm->rules[i], width);
        const int saved = i == current ? 0 : int_clamp(owed, 0, rows - 1);
        owed -= saved;
        Rect text = rect_cut_top(&area, rows - saved);
        if (i == current) {
            canvas_fill(canvas, text, ROLE_SELECTION);
        }
        Rect mark = rect_cut_left(&text, RULE_INDENT);
        canvas_span(canvas, &mark, i == current ? BOLD(ROLE_ACCENT) : PLAIN(ROLE_FRAME),
                    i == current ? "▶" : "·");
        canvas_paragraph(canvas, &text,
                         i == current ? BOLD(ROLE_TITLE)
                                      : PLAIN(current < 0 ? ROLE_TEXT : ROLE_MUTED),
                         "%s", algorithm->rules[i]);
        rect_cut_top(&area, spare >= count - 1);
    }
}
