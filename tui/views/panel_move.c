#include "tui/views/panel_move.h"

#include "figure/chart/trace.h"
#include "tui/app/player.h"

enum { NARROWEST_COLUMN = 20, WIDEST_COLUMN = 48, LEAST_STRIP_ROWS = 8, FEWEST_LINES = 3 };
enum { SCORE_COLUMNS = 10, BAR_COLUMNS = 10, VALUE_INDENT = 2, MOVE_ROWS = 18 };

typedef struct Candidates {
    const Move *move;
    const Names *names;
    Vertex right; // what it should have chosen, or NO_VERTEX
    bool wrong;
    float lowest, highest; // of the scores, which get bars if these differ
} Candidates;

static void fill_candidate(const void *data, size_t row, TableCell *cells)
{
    const Candidates *list = data;
    const Candidate *candidate = &list->move->candidates[row];
    const bool right = candidate->vertex == list->right;
    const Role role = candidate->chosen ? (list->wrong ? ROLE_BAD : ROLE_ACCENT)
                      : right           ? ROLE_GOOD
                                        : ROLE_TEXT;
    TEXT_FORMAT(cells[0].text, "%s %s",
                candidate->chosen ? "▸"
                : right           ? "✓"
                                  : " ",
                names_at(list->names, candidate->vertex));
    cells[0].style = (Style){(Ink)role, role != ROLE_TEXT};
    if (!isnan(candidate->score)) {
        const double size = fabsf(candidate->score);
        const bool whole = candidate->score == roundf(candidate->score);
        TEXT_FORMAT(cells[1].text,
                    size >= 1e6 || (size < 0.01 && !whole) ? "%.2g"
                    : whole || size >= 1000                ? "%.0f"
                                                           : "%.2f",
                    candidate->score);
    }
    const float share = (candidate->score - list->lowest) / (list->highest - list->lowest);
    for (int i = 0; isfinite(share) && (float)i <= share * (BAR_COLUMNS - 1); i++) {
        TEXT_APPEND(cells[2].text, "━");
    }
    cells[2].style = PLAIN(role == ROLE_TEXT ? ROLE_FRAME : role);
    TEXT_FORMAT(cells[3].text, "%s", candidate->note);
    cells[3].style = PLAIN(candidate->chosen ? ROLE_TEXT : ROLE_MUTED);
}

static Candidates candidates_of(const App *app, bool with_bars)
{
    const Snapshot *snapshot = app_snapshot(app);
    const Move *move = &snapshot->move;
    const Judgement judgement = app_moment(app)->judgement;
    const bool wrong = judgement.wrong && move->can_choose && !app_settings(app)->hide_truth;
    Candidates list = {
        move, &snapshot->instance->names, wrong ? judgement.right : NO_VERTEX, wrong, NAN, NAN};
    for (size_t i = 0; with_bars && i < move->candidate_count; i++) {
        list.lowest = fminf(list.lowest, move->candidates[i].score);
        list.highest = fmaxf(list.highest, move->candidates[i].score);
    }
    return list;
}

static void draw_candidates_title(Canvas *canvas, Rect *area, const Move *move)
{
    char title[LINE_BYTES];
    TEXT_FORMAT(title, "%s", move->candidates_title ? move->candidates_title : "candidates");
    if (move->candidates_weighed > move->candidate_count) {
        TEXT_APPEND(title, ", %zu of %zu", move->candidate_count, move->candidates_weighed);
    }
    const int rows = int_min(canvas_paragraph_height(title, area->width), 1 + (area->height > 4));
    Rect heading = rect_cut_top(area, rows);
    canvas_paragraph(canvas, &heading, PLAIN(ROLE_TEXT), "%s", title);
}

static void draw_candidates(App *app, Rect area)
{
    Canvas *canvas = app_canvas(app);
    const Move *move = &app_snapshot(app)->move;
    const Candidates list = candidates_of(app, move->can_choose && area.width >= 5 * BAR_COLUMNS);
    TableWidget table = {.column_count = 4,
                         .columns[1].align = ALIGN_RIGHT,
                         .row_count = move->candidate_count,
                         .selected = NO_ROW,
                         .click = move->can_choose ? ACTION_CANDIDATE : ACTION_NONE,
                         .fill = fill_candidate,
                         .data = &list};
    bool scored = false;
    int widest = 0, notes = 0;
    for (size_t i = 0; i < move->candidate_count; i++) {
        const Candidate *candidate = &move->candidates[i];
        table.selected = candidate->chosen ? i : table.selected;
        notes = int_max(notes, canvas_text_width(candidate->note));
        scored = scored || !isnan(candidate->score);
        widest = int_max(widest, canvas_text_width(names_at(list.names, candidate->vertex)));
    }
    // The notes are left out where they would be cut short.
    const int before =
        int_max(widest, scored ? 6 : 0) + 5 +
        (scored ? SCORE_COLUMNS + (list.highest > list.lowest) * (BAR_COLUMNS + 2) : 0);
    table.column_count -= before + notes >= area.width;
    draw_candidates_title(canvas, &area, move);
    if (scored && move->score_title && area.height > 4 && widest + SCORE_COLUMNS <= area.width) {
        table.columns[0].title = "  vertex";
        table.columns[1].title = move->score_title;
    }
    widget_table(canvas, &area, &table);
    if (move->can_choose && move->candidate_count > 1 && area.height > 1) {
        rect_cut_top(&area, 1);
        panel_offer(canvas, &area, ACTION_CHOOSE, "forces another");
    }
}

// Before the first move and after the last, the instance is more to the point.
static bool shows_instance(const Snapshot *snapshot)
{
    return !snapshot->has_move || (snapshot->stage.status == RUN_DONE && !snapshot->by_hand);
}

// While playing it stays, so that the pictures keep still.
static bool fills_a_column(const App *app)
{
    const Move *move = &app_snapshot(app)->move;
    return !app_settings(app)->present &&
           (shows_instance(app_snapshot(app)) || player_is_playing(app) ||
            move->fact_count + move->candidate_count >= FEWEST_LINES);
}

Rect panel_cut_column(const App *app, Rect *body, int spare)
{
    const int width =
        int_clamp(body->width / (body->width < 160 ? 4 : 5), NARROWEST_COLUMN, WIDEST_COLUMN);
    const int gap = body->width > 100 ? PANE_GAP : 1;
    if (body->width - width - gap < spare || !fills_a_column(app)) {
        return (Rect){0};
    }
    const Rect column = rect_cut_right(body, width);
    rect_cut_right(body, gap);
    return column;
}

Rect panel_cut_strip(const App *app, Rect *body, int rows)
{
    const int spare = body->height - rows;
    if (app_settings(app)->present ||
        !trace_has_curves(&app_snapshot(app)->trace, app_settings(app)->hide_truth) ||
        spare < LEAST_STRIP_ROWS - 2 || rows < 2 * LEAST_STRIP_ROWS) {
        return (Rect){0};
    }
    const Rect strip =
        rect_cut_bottom(body, int_clamp(spare - 1, LEAST_STRIP_ROWS, body->height / 2));
    rect_cut_bottom(body, spare > LEAST_STRIP_ROWS);
    return strip;
}

Rect panel_share_strip(const App *app, Rect *strip)
{
    if (!fills_a_column(app)) {
        return (Rect){0};
    }
    const Rect column = rect_cut_right(strip, int_min(strip->width * 2 / 5, WIDEST_COLUMN));
    rect_cut_right(strip, PANE_GAP);
    return column;
}

void panel_move(App *app, Rect area)
{
    Canvas *canvas = app_canvas(app);
    const Snapshot *snapshot = app_snapshot(app);
    const Move *move = &snapshot->move;
    if (shows_instance(snapshot)) {
        widget_heading(canvas, &area, "This instance", NULL);
        panel_facts(app, canvas, &area);
        return;
    }
    widget_heading(canvas, &area, "This move", NULL);
    int label_width = 0;
    for (size_t i = 0; i < move->fact_count; i++) {
        const int width = canvas_text_width(move->facts[i].label) + 1 + (area.width > 24);
        label_width = int_max(label_width, width <= area.width / 2 ? width : VALUE_INDENT);
    }
    for (size_t i = 0; i < move->fact_count; i++) {
        widget_fact(canvas, &area, label_width, move->facts[i].label, BOLD(ROLE_TEXT), "%s",
                    move->facts[i].value);
    }
    if (move->candidate_count > 0) {
        rect_cut_top(&area,
                     move->fact_count > 0 && area.height > (int)move->candidate_count / 2 + 3);
        draw_candidates(app, area);
    } else if (move->fact_count == 0) {
        canvas_paragraph(canvas, &area, PLAIN(ROLE_MUTED), "%s", move->sentence);
    }
}

void panel_picture_or_move(App *app, Rect area, FigureFunction *picture)
{
    if (picture == figure_trace && !app_snapshot(app)->has_move) {
        panel_rules(app, area); // there is no curve yet
        return;
    }
    if (picture) {
        const Subject subject = app_subject(app);
        app_picture(app, area, picture, &subject);
        return;
    }
    const int rules = panel_rules_height(app, area.width);
    if (area.height >= rules + MOVE_ROWS) {
        panel_rules(app, rect_cut_top(&area, rules));
        rect_cut_top(&area, 1);
    }
    panel_move(app, area);
}
