// The Explain view: the verdict with its evidence, the findings, and a close look at one of them.
#include <inttypes.h>

#include "study/diagnosis.h"
#include "tui/view.h"

enum { PANE_REPORT, PANE_FINDINGS, PANE_PICTURE, PANE_MOVE, PANE_EDGES, PANE_COUNT };
enum { WIDE = 118, TALL = 26, LEAST_COLUMN = 46, MOST_COLUMN = 72, LEAST_ROWS = 3 };

// Draws the report, or with no canvas only counts its rows.
typedef struct Page {
    Canvas *canvas;
    Rect area;
    int rows;
} Page;

static const Diagnosis *current(App *app)
{
    const char *why;
    return app_diagnosis(app, &why);
}

// The finding in focus, or NO_ROW.
static size_t focus_of(const App *app, const Diagnosis *diagnosis)
{
    const uint64_t defect = app_settings(app)->defect;
    return defect > 0 && defect <= diagnosis_count(diagnosis) ? (size_t)defect - 1 : NO_ROW;
}

static Role verdict_role(const Diagnosis *diagnosis)
{
    switch (diagnosis->verdict) {
    case VERDICT_EXACT:
        return ROLE_GOOD;
    case VERDICT_NO_TRUTH:
    case VERDICT_UNFINISHED:
        return diagnosis->noise ? ROLE_BAD : ROLE_ACCENT;
    case VERDICT_INFORMATION_LIMIT:
        return ROLE_WARNING;
    default:
        return ROLE_BAD;
    }
}

static void page_text(Page *page, const char *bullet, Style style, const char *text)
{
    const int indent = *bullet ? 2 : 0;
    const int rows = canvas_paragraph_height(text, int_max(1, page->area.width - indent));
    page->rows += rows;
    if (page->canvas) {
        Rect block = rect_cut_top(&page->area, rows);
        Rect margin = rect_cut_left(&block, indent);
        canvas_span(page->canvas, &margin, BOLD(ROLE_ACCENT), "%s", bullet);
        canvas_paragraph(page->canvas, &block, style, "%s", text);
    }
}

static void page_lines(Page *page, const char *heading, const char *bullet, Style style,
                       const Lines *lines)
{
    if (heading && lines->count > 0) {
        page->rows += 2;
        if (page->canvas) {
            rect_cut_top(&page->area, 1);
            widget_heading(page->canvas, &page->area, heading, NULL);
        }
    }
    for (size_t i = 0; i < lines->count; i++) {
        page_text(page, bullet, style, lines->at[i]);
    }
}

static void page_report(Page *page, const Diagnosis *diagnosis, bool roomy)
{
    page->rows++;
    if (page->canvas) {
        Rect line = rect_cut_top(&page->area, 1);
        canvas_span(page->canvas, &line, BOLD(verdict_role(diagnosis)), "● %s",
                    diagnosis_verdict_name(diagnosis));
        if (diagnosis->truth && diagnosis->verdict != VERDICT_UNFINISHED && line.width > 30) {
            canvas_span_right(page->canvas, &line, PLAIN(ROLE_MUTED), "score %.1f, truth %.1f",
                              diagnosis->score, diagnosis->truth_score);
        }
    }
    page_text(page, "", BOLD(ROLE_TEXT), diagnosis->sentence);
    if (diagnosis->verdict == VERDICT_UNFINISHED) {
        page_text(page, "→", PLAIN(ROLE_TEXT),
                  diagnosis->truth ? "Press End for the verdict, or w to go to the next wrong move."
                                   : "Press End for the verdict.");
    }
    page_lines(page, roomy ? "evidence" : NULL, "·", PLAIN(ROLE_TEXT), &diagnosis->evidence);
    page_lines(page, roomy ? "what to try" : NULL, "→", PLAIN(ROLE_TEXT), &diagnosis->advice);
    page_lines(page, roomy ? "the input" : NULL, "·", PLAIN(ROLE_MUTED), &diagnosis->input);
}

static int report_rows(const Diagnosis *diagnosis, int width, bool roomy)
{
    Page page = {.area.width = width};
    page_report(&page, diagnosis, roomy);
    return page.rows;
}

static int table_rows(size_t count, int most)
{
    return count == 0 ? 0 : 2 + (count < (size_t)most ? (int)count : most);
}

static int move_rows(const Diagnosis *diagnosis, int width)
{
    const WrongMove *wrong = &diagnosis->first_wrong;
    const bool judged = wrong->judgement.right != NO_VERTEX;
    return wrong->step == 0 ? 0
                            : 1 + canvas_paragraph_height(wrong->move.sentence, width) +
                                  (judged ? 2 + table_rows(wrong->move.candidate_count, 5) - 1 : 0);
}

// A small screen shows the report over the findings, or the finding in focus alone.
static void arrange_small(const Diagnosis *diagnosis, bool focused, Rect body, Rect *panes)
{
    if (focused) {
        panes[PANE_PICTURE] = body;
        return;
    }
    const int wanted = report_rows(diagnosis, body.width, false);
    panes[PANE_MOVE] = rect_cut_bottom(&body, diagnosis->first_wrong.step > 0);
    const int room = int_max(body.height - wanted - 3, body.height > 12 ? LEAST_ROWS : 0);
    const int rows = room ? table_rows(diagnosis_count(diagnosis), room) : 0;
    panes[PANE_REPORT] = rect_cut_top(
        &body, rows ? int_min(body.height - rows, report_rows(diagnosis, body.width, true) + 1)
                    : body.height);
    panes[PANE_FINDINGS] = rows ? body : (Rect){0};
}

static void arrange_large(const Diagnosis *diagnosis, bool focused, Rect body, Rect *panes)
{
    Rect left = rect_cut_left(&body, int_clamp(body.width * 36 / 100, LEAST_COLUMN, MOST_COLUMN));
    rect_cut_left(&body, 2);
    const int move =
        int_min(move_rows(diagnosis, left.width),
                int_max(1, left.height - report_rows(diagnosis, left.width, false) - 1));
    panes[PANE_REPORT] = rect_cut_top(
        &left, int_min(report_rows(diagnosis, left.width, true) + 1, left.height - move));
    panes[PANE_MOVE] = move ? left : (Rect){0};
    Rect tables = rect_cut_bottom(
        &body, table_rows(diagnosis_count(diagnosis) + (focused ? 4 : 0), body.height / 5));
    rect_cut_bottom(&body, tables.height > 0);
    panes[PANE_PICTURE] = body;
    if (focused && diagnosis->answer.kind != ANSWER_SIDES && tables.width >= 100) {
        panes[PANE_EDGES] = rect_cut_right(&tables, tables.width * 2 / 5);
        rect_cut_right(&tables, 2);
    }
    panes[PANE_FINDINGS] = tables;
}

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)state;
    const Diagnosis *diagnosis = current(app);
    for (size_t pane = 0; pane < PANE_COUNT; pane++) {
        panes[pane] = (Rect){0};
    }
    if (!diagnosis) {
        panes[PANE_REPORT] = body;
    } else if (body.width >= WIDE && body.height >= TALL) {
        arrange_large(diagnosis, focus_of(app, diagnosis) != NO_ROW, body, panes);
    } else {
        arrange_small(diagnosis, focus_of(app, diagnosis) != NO_ROW, body, panes);
    }
    return PANE_COUNT;
}

static void fill_finding(const void *data, size_t row, TableCell *cells)
{
    const Diagnosis *diagnosis = data;
    const Finding finding = diagnosis_finding(diagnosis, row);
    TEXT_FORMAT(cells[0].text, "%zu", row + 1);
    cells[0].style = PLAIN(ROLE_MUTED);
    TEXT_FORMAT(cells[1].text, "%s", finding.label);
    if (!isnan(finding.value)) {
        TEXT_FORMAT(cells[2].text, "%+.2f", finding.value);
        cells[2].style = PLAIN(finding.value < 0 ? ROLE_BAD : ROLE_TEXT);
    }
    if (finding.kind == FINDING_VERTEX) {
        const Standing *standing = &diagnosis->sides.vertices[row];
        TEXT_FORMAT(cells[1].text, "%s", finding.where);
        if (diagnosis->sides.has_neighbours) {
            TEXT_FORMAT(cells[3].text, "%u : %u", (unsigned)standing->own,
                        (unsigned)standing->other);
        }
        if (diagnosis->sides.has_votes) {
            TEXT_FORMAT(cells[3 + diagnosis->sides.has_neighbours].text, "%u : %u",
                        (unsigned)standing->votes_for, (unsigned)standing->votes_against);
        }
        return;
    }
    if (finding.kind == FINDING_JOIN) {
        const float *confidence = diagnosis->joins.confidence;
        TEXT_FORMAT(cells[3].text, "%.0f%%",
                    100 * fmin(confidence[finding.vertices[0]], confidence[finding.vertices[1]]));
    } else {
        TEXT_FORMAT(cells[3].text, "%zu", finding.edges.red_count);
    }
    TEXT_FORMAT(cells[4].text, "%s", finding.where);
}

static void draw_findings(App *app, const Diagnosis *diagnosis, Rect area)
{
    const SidesDiagnosis *sides = &diagnosis->sides;
    Table table = {
        .column_count = 5,
        .columns = {{"", ALIGN_RIGHT, 2},
                    {diagnosis->truth ? "kind" : "rival", ALIGN_LEFT, diagnosis->truth ? 16 : 8},
                    {diagnosis_value_title(diagnosis), ALIGN_RIGHT, 7},
                    {diagnosis->truth ? "missed" : "sure", ALIGN_RIGHT, 4},
                    {diagnosis->truth ? "where" : "between", ALIGN_LEFT, 0}},
        .row_count = diagnosis_count(diagnosis),
        .selected = focus_of(app, diagnosis),
        .click = ACTION_PICK,
        .fill = fill_finding,
        .data = diagnosis};
    if (diagnosis->answer.kind == ANSWER_SIDES) {
        table.column_count = 3U + sides->has_neighbours + sides->has_votes;
        table.columns[1] = (TableColumn){"vertex", ALIGN_LEFT, 8};
        table.columns[3] = (TableColumn){"neighbours own : other", ALIGN_RIGHT, 0};
        table.columns[3 + sides->has_neighbours] =
            (TableColumn){"votes for : against", ALIGN_RIGHT, 0};
    }
    char note[64];
    TEXT_FORMAT(note, "%zu; w looks closer", table.row_count);
    widget_heading(app_canvas(app), &area, diagnosis_findings_title(diagnosis),
                   table.row_count ? note : "none");
    widget_table(app_canvas(app), &area, &table);
}

static void fill_candidate(const void *data, size_t row, TableCell *cells)
{
    const Diagnosis *diagnosis = data;
    const Candidate *candidate = &diagnosis->first_wrong.move.candidates[row];
    const bool right = candidate->vertex == diagnosis->first_wrong.judgement.right;
    TEXT_FORMAT(cells[0].text, "%s", right ? "✓" : candidate->chosen ? "✗" : " ");
    TEXT_FORMAT(cells[1].text, "%s", names_at(&diagnosis->instance->names, candidate->vertex));
    cells[0].style = cells[1].style = right               ? BOLD(ROLE_GOOD)
                                      : candidate->chosen ? BOLD(ROLE_BAD)
                                                          : PLAIN(ROLE_TEXT);
    if (!isnan(candidate->score)) {
        TEXT_FORMAT(cells[2].text, "%.2f", candidate->score);
    }
    TEXT_FORMAT(cells[3].text, "%s", candidate->note);
    cells[3].style = PLAIN(ROLE_MUTED);
}

static void draw_move(Canvas *canvas, const Diagnosis *diagnosis, Rect area)
{
    const WrongMove *wrong = &diagnosis->first_wrong;
    char text[DIAGNOSIS_TEXT_BYTES] = "none";
    if (wrong->step > 0) {
        TEXT_FORMAT(text, "step %" PRIu64 "; Enter goes there", wrong->step);
    }
    widget_heading(canvas, &area, "first wrong move", text);
    canvas_paragraph(canvas, &area, PLAIN(ROLE_TEXT), "%s", wrong->move.sentence);
    if (wrong->step == 0 || wrong->judgement.right == NO_VERTEX) {
        return;
    }
    diagnosis_describe_judgement(diagnosis->instance, &wrong->move, wrong->judgement, text,
                                 sizeof text);
    canvas_paragraph(canvas, &area, PLAIN(ROLE_GOOD), "%s", text);
    const char *score = wrong->move.score_title ? wrong->move.score_title : "";
    const Table table = {.column_count = 4,
                         .columns = {{"", ALIGN_LEFT, 1},
                                     {"candidate", ALIGN_LEFT, 0},
                                     {score, ALIGN_RIGHT, 0},
                                     {"", ALIGN_LEFT, 0}},
                         .row_count = wrong->move.candidate_count,
                         .selected = NO_ROW,
                         .fill = fill_candidate,
                         .data = diagnosis};
    if (table.row_count > 0 && area.height > 1) {
        widget_table(canvas, &area, &table);
    }
}

typedef struct EdgeRows {
    const Diagnosis *diagnosis;
    Finding finding;
} EdgeRows;

static void fill_edge(const void *data, size_t row, TableCell *cells)
{
    const EdgeRows *rows = data;
    const Names *names = &rows->diagnosis->instance->names;
    const Edge edge = edge_change_at(&rows->finding.edges, row);
    const bool red = row < rows->finding.edges.red_count;
    TEXT_FORMAT(cells[0].text, "%s", red ? rows->finding.red_means : rows->finding.blue_means);
    cells[0].style = PLAIN(red ? ROLE_MISSED : ROLE_SPURIOUS);
    diagnosis_format_weight(rows->diagnosis, edge, cells[1].text, sizeof cells[1].text);
    TEXT_FORMAT(cells[2].text, "%s – %s", names_at(names, edge.u), names_at(names, edge.v));
}

static void draw_edges(App *app, const Diagnosis *diagnosis, Rect area)
{
    const size_t focus = focus_of(app, diagnosis);
    if (focus == NO_ROW) {
        widget_notice(app_canvas(app), area, "No defect is in focus.");
        return;
    }
    const EdgeRows rows = {diagnosis, diagnosis_finding(diagnosis, focus)};
    const Table table = {
        .column_count = 3,
        .columns = {{"", ALIGN_LEFT, 0}, {"weight", ALIGN_RIGHT, 0}, {"between", ALIGN_LEFT, 0}},
        .row_count = edge_change_count(&rows.finding.edges),
        .selected = NO_ROW,
        .fill = fill_edge,
        .data = &rows};
    widget_heading(app_canvas(app), &area, "its edges", NULL);
    widget_table(app_canvas(app), &area, &table);
}

// With nothing in focus the picture is the whole answer, with its errors or weak joins marked.
static FigureKind picture_of(const App *app, const Diagnosis *diagnosis)
{
    if (focus_of(app, diagnosis) != NO_ROW) {
        return FIGURE_DEFECT;
    }
    return diagnosis->truth ? FIGURE_DIFF : FIGURE_HEATMAPS;
}

static void draw_picture(App *app, const Diagnosis *diagnosis, Rect area)
{
    const FigureKind kind = picture_of(app, diagnosis);
    Subject subject = app_subject(app);
    subject.diagnosis = diagnosis;
    app_picture(app, area, kind == FIGURE_HEATMAPS ? panel_reordered : figure_function(kind),
                &subject);
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    (void)state;
    const char *why;
    const Diagnosis *diagnosis = app_diagnosis(app, &why);
    Canvas *canvas = app_canvas(app);
    if (!diagnosis) {
        widget_notice(canvas, area, "%s", why);
    } else if (pane == PANE_REPORT) {
        page_report(&(Page){canvas, area, 0}, diagnosis,
                    report_rows(diagnosis, area.width, true) <= area.height);
    } else if (pane == PANE_FINDINGS) {
        draw_findings(app, diagnosis, area);
    } else if (pane == PANE_PICTURE) {
        draw_picture(app, diagnosis, area);
    } else if (pane == PANE_MOVE) {
        draw_move(canvas, diagnosis, area);
    } else {
        draw_edges(app, diagnosis, area);
    }
}

static void clear_focus(Settings *settings)
{
    settings_unset(settings, OPTION_DEFECT);
    settings_unset(settings, OPTION_ZOOM);
    settings_unset(settings, OPTION_CURSOR);
}

static void set_focus(App *app, const Diagnosis *diagnosis, size_t index)
{
    Settings settings = *app_settings(app);
    if (index == NO_ROW) {
        clear_focus(&settings);
    } else {
        diagnosis_focus(diagnosis, index, &settings);
    }
    app_open(app, &settings, STEP_KEEP);
}

static void go_to_first_wrong(App *app, const Diagnosis *diagnosis)
{
    if (diagnosis->first_wrong.step == 0) {
        app_say(app, ROLE_MUTED,
                diagnosis->truth ? "No one move made an error that lasted."
                                 : "Telling a wrong move needs the truth.");
        return;
    }
    Settings settings = *app_settings(app);
    clear_focus(&settings);
    settings_unset(&settings, OPTION_PANE);
    settings_set(&settings, "view", "algorithm", NULL);
    app_open(app, &settings, diagnosis->first_wrong.step);
}

static bool act(App *app, void *state, Action action, uint64_t argument)
{
    (void)state;
    const Diagnosis *diagnosis = current(app);
    if (!diagnosis) {
        return false;
    }
    const size_t focus = focus_of(app, diagnosis), count = diagnosis_count(diagnosis);
    // NO_ROW stands just before the first finding.
    const size_t next = action == ACTION_PICK   ? (size_t)argument
                        : action == ACTION_DOWN ? focus + 1
                                                : focus - 1;
    if (action == ACTION_OPEN) {
        go_to_first_wrong(app, diagnosis);
    } else if (focus != NO_ROW &&
               (action == ACTION_CANCEL || (action == ACTION_UP && focus == 0))) {
        set_focus(app, diagnosis, NO_ROW);
    } else if (action != ACTION_PICK && action != ACTION_DOWN && action != ACTION_UP) {
        return false;
    } else if (next < count) {
        set_focus(app, diagnosis, next);
    }
    return true;
}

static bool export(App *app, void *state, Settings *settings, Subject *subject, Error *error)
{
    (void)state;
    const char *why;
    const Diagnosis *diagnosis = app_diagnosis(app, &why);
    if (!diagnosis) {
        return error_set(error, "%s", why);
    }
    subject->diagnosis = diagnosis;
    settings->figure = picture_of(app, diagnosis);
    return true;
}

const View view_explain = {
    .title = "Explain",
    .hints = {{ACTION_NEXT_WRONG, "next"}, {ACTION_CANCEL, "verdict"}, {ACTION_OPEN, "wrong move"}},
    .arrange = arrange,
    .draw = draw,
    .act = act,
    .export = export,
};
