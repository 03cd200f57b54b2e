#include "tui/views/panels.h"

#include <ctype.h>

enum { RULE_INDENT = 2, NOTE_COLUMNS = 28 };

void panel_offer(Canvas *canvas, Rect *area, Action action, const char *label)
{
    if (canvas->printed) {
        return;
    }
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
    const InstanceTable *table = instance_table(instance);
    widget_fact(canvas, area, LABEL, table ? "rows" : instance->kind->members, plain, "%zu",
                problem->n);
    if (table) {
        widget_fact(canvas, area, LABEL, "columns", plain, "%zu", table->data.columns);
        widget_fact(canvas, area, LABEL, "metric", plain, "%s", metric_name(table->metric.kind));
    } else if (problem->votes) {
        widget_fact(canvas, area, LABEL, "polls", plain, "%zu", problem->votes->m);
    } else if (!instance->observed.dense) {
        widget_fact(canvas, area, LABEL, "edges", plain, "%zu",
                    weights_entries(&instance->observed) / 2);
    }
    if (instance_hides_order(instance)) {
        const Band *band = &problem->scoring.band;
        widget_fact(canvas, area, LABEL, "hidden", plain, "a %s", shape_name(band->shape));
        widget_fact(canvas, area, LABEL, "k", plain, "%zu a side", band->k);
    } else if (problem->communities && problem->communities != COMMUNITIES_AUTO) {
        widget_fact(canvas, area, LABEL, "hidden", plain, "%zu group%s", problem->communities,
                    text_plural(problem->communities));
    } else {
        widget_fact(canvas, area, LABEL, "hidden", plain,
                    problem->communities ? "some groups" : "two sides");
    }
    widget_fact(canvas, area, LABEL, "truth", plain,
                instance_truth(instance) ? "known" : "unknown");
    // The notes name the folders of whoever made the page.
    if (canvas->printed) {
        return;
    }
    int note_rows = 0;
    for (size_t i = 0; i < instance->note_count; i++) {
        note_rows += 1 + canvas_paragraph_height(instance->notes[i], area->width);
    }
    if ((area->width < NOTE_COLUMNS || note_rows > area->height) && note_rows > 0 &&
        canvas == app_canvas(app)) {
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

static int rule_rows(const Algorithm *algorithm, int rule, int width)
{
    return canvas_paragraph_height(algorithm->rules[rule], width - RULE_INDENT);
}

// A rule is shown whole or not at all. Where room is short, the first ones give way to the current.
void panel_rules(App *app, Rect area)
{
    Canvas *canvas = app_canvas(app);
    const Snapshot *snapshot = app_snapshot(app);
    const Algorithm *algorithm = snapshot->algorithm;
    const int count = (int)algorithm->rule_count;
    const bool lit =
        snapshot->has_move && !snapshot->by_hand && snapshot->move.rule < algorithm->rule_count;
    const int current = lit ? (int)snapshot->move.rule : -1;
    const bool spaced = area.height - panel_rules_height(app, area.width) >= count - 1;
    char title[LINE_BYTES];
    TEXT_FORMAT(title, "%c%s", toupper((unsigned char)algorithm->title[0]), algorithm->title + 1);
    widget_heading(canvas, &area, title, NULL);
    int first = current + 1;
    for (int rows = 0;
         first > 0 && (rows += rule_rows(algorithm, first - 1, area.width)) <= area.height;) {
        first--;
    }
    for (int i = first; i < count && rule_rows(algorithm, i, area.width) <= area.height; i++) {
        Rect text = rect_cut_top(&area, rule_rows(algorithm, i, area.width));
        if (i == current) {
            canvas_fill(canvas, text, ROLE_SELECTION);
        }
        Rect mark = rect_cut_left(&text, RULE_INDENT);
        canvas_span(canvas, &mark, i == current ? BOLD(ROLE_ACCENT) : PLAIN(ROLE_FRAME),
                    i == current ? "▶" : "·");
        canvas_paragraph(canvas, &text,
                         i == current ? BOLD(ROLE_TITLE) : PLAIN(lit ? ROLE_MUTED : ROLE_TEXT),
                         "%s", algorithm->rules[i]);
        rect_cut_top(&area, spaced);
    }
}
