// The Explain view: the verdict with its evidence, the findings, and a close look at one of them.
#include "tui/views/explain_tables.h"
#include "tui/views/view.h"

enum {
    PANE_REPORT,
    PANE_FINDINGS,
    PANE_PICTURE,
    PANE_MOVE,
    PANE_EDGES,
    PANE_WHOLE,
    PANE_POSITIONS,
    PANE_COUNT
};
enum {
    WIDE = 100,
    TALL = 24,
    LEAST_COLUMN = 46,
    MOST_COLUMN = 72,
    LEAST_ROWS = 3,
    LEAST_PICTURE = 12,
    LEAST_PLOT_COLUMNS = 30,
    TWO_PICTURES_COLUMNS = 90,
};

// Draws the report, or with no canvas only counts its rows.
typedef struct Page {
    Canvas *canvas;
    Rect area;
    int rows;
    Vertex pointed; // under the cursor, or NO_VERTEX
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
    // A sentence is shown whole or not at all, but for the verdict.
    if (page->canvas && (rows <= page->area.height || !*bullet)) {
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
    if (page->pointed != NO_VERTEX && diagnosis->joins.confidence) {
        char text[DIAGNOSIS_TEXT_BYTES];
        TEXT_FORMAT(text, "%s is %.1f%% sure of its place.",
                    names_at(&diagnosis->instance->names, page->pointed),
                    100 * diagnosis->joins.confidence[page->pointed]);
        page_text(page, "+", PLAIN(ROLE_CURSOR), text);
    }
    page_lines(page, roomy ? "What to try" : NULL, "→", PLAIN(ROLE_TEXT), &diagnosis->advice);
    page_lines(page, roomy ? "Evidence" : NULL, "·", PLAIN(ROLE_TEXT), &diagnosis->evidence);
    page_lines(page, roomy ? "The input" : NULL, "·", PLAIN(ROLE_MUTED), &diagnosis->input);
}

static int report_rows(const Diagnosis *diagnosis, int width, bool roomy)
{
    Page page = {.area.width = width, .pointed = diagnosis->answer.order[0]}; // room for any cursor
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

// A small screen shows the report over the findings or beside the positions, or else the finding in
// focus alone.
static void arrange_small(const Diagnosis *diagnosis, bool focused, Rect body, Rect *panes)
{
    if (focused) {
        panes[PANE_PICTURE] = body;
        return;
    }
    if (diagnosis->by_jumps && body.height >= LEAST_PICTURE &&
        body.width >= LEAST_COLUMN + LEAST_PLOT_COLUMNS) {
        panes[PANE_POSITIONS] = rect_cut_right(&body, body.width * 2 / 5);
        rect_cut_right(&body, 1);
        panes[PANE_REPORT] = body;
        return;
    }
    const int tight = report_rows(diagnosis, body.width, false) + 1,
              roomy = report_rows(diagnosis, body.width, true) + 1;
    const int move = diagnosis->first_wrong.step > 0;
    const int room = int_max(body.height - move - tight - 2, body.height > 12 ? LEAST_ROWS : 0);
    const int rows = room ? table_rows(diagnosis_count(diagnosis), room) : 0;
    const int spare = body.height - move - rows;
    panes[PANE_REPORT] = rect_cut_top(&body, spare >= roomy ? roomy : int_min(spare, tight));
    panes[PANE_FINDINGS] = rect_cut_top(&body, rows ? rows + (body.height - rows > 2) : 0);
    panes[PANE_MOVE] = rect_cut_top(&body, move_rows(diagnosis, body.width));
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
    const bool whole = focused && left.height - move > LEAST_PICTURE;
    panes[PANE_MOVE] = rect_cut_top(
        &left, move == 0                                                      ? 0
               : whole || diagnosis->first_wrong.judgement.right == NO_VERTEX ? move + 1
                                                                              : left.height);
    panes[PANE_WHOLE] = whole ? left : (Rect){0};
    Rect tables = rect_cut_bottom(
        &body,
        table_rows(focused && diagnosis_count(diagnosis) < 4 ? 4 : diagnosis_count(diagnosis),
                   body.height / 5));
    rect_cut_bottom(&body, tables.height > 0);
    if (!focused && diagnosis_is_of_wrong_order(diagnosis) && body.width >= TWO_PICTURES_COLUMNS) {
        panes[PANE_POSITIONS] = rect_cut_left(&body, body.width / 2 - 1);
        rect_cut_left(&body, 2);
    }
    const bool only_positions = !focused && diagnosis->by_jumps && panes[PANE_POSITIONS].width == 0;
    panes[only_positions ? PANE_POSITIONS : PANE_PICTURE] = body;
    if (focused && diagnosis->answer.kind != ANSWER_LABELS && tables.width >= 100) {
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
    return diagnosis && diagnosis_is_of_wrong_order(diagnosis) ? PANE_COUNT : PANE_POSITIONS;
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
    app_picture(app, area, kind == FIGURE_HEATMAPS ? panel_reordered : figures[kind].function,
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
        const Subject subject = app_subject(app);
        page_report(
            &(Page){canvas, area, 0, viewpoint_vertex(&subject.viewpoint, subject.snapshot)},
            diagnosis, report_rows(diagnosis, area.width, true) <= area.height);
    } else if (pane == PANE_FINDINGS) {
        explain_draw_findings(canvas, area, diagnosis, focus_of(app, diagnosis));
    } else if (pane == PANE_PICTURE) {
        draw_picture(app, diagnosis, area);
    } else if (pane == PANE_MOVE) {
        explain_draw_move(canvas, area, diagnosis);
    } else if (pane == PANE_EDGES) {
        explain_draw_edges(canvas, area, diagnosis, focus_of(app, diagnosis));
    } else {
        Subject subject = app_subject(app);
        subject.viewpoint.zoom_side = 0;
        const bool plotted = pane == PANE_POSITIONS || diagnosis->by_jumps;
        app_picture(app, area, plotted ? figure_positions : panel_reordered, &subject);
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

const View view_explain = {
    .title = "Explain",
    .hints = {{ACTION_DOWN, "look closer"},
              {ACTION_CANCEL, "verdict"},
              {ACTION_OPEN, "wrong move"}},
    .arrange = arrange,
    .draw = draw,
    .act = act,
};
