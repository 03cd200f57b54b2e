// The Compare view: every algorithm on this instance, a row each, filled in as they finish.
#include "study/run/compare.h"
#include "tui/views/view.h"

enum { NAME_WIDTH = 13, SHARE_WIDTH = 8, COUNT_WIDTH = 9, SCORE_WIDTH = 11, TIME_WIDTH = 10 };
enum { DETAIL_ROWS = 5, LEAST_BARS = 8, MOST_WIDTH = 170 };

// The time bars are logarithmic, from this to the limit.
static const double SHORTEST_SECONDS = 1e-4;

typedef struct CompareView {
    size_t selected;
} CompareView;

typedef struct CompareLayout {
    const Comparison *comparison;
    const Algorithm *current; // on the screen
    bool truth, edges;        // whether errors are shown, and whether they are of edges
    int error_bar, time_bar, spacing;
    bool summaries; // each row has room for its own, whole
} CompareLayout;

typedef struct Cells {
    Rect name, missed, error_bar, spurious, score, time, time_bar;
} Cells;

static void publish(const Comparison *comparison, void *context)
{
    Job *job = context;
    job_lock(job);
    *(Comparison *)job_data(job) = *comparison;
    job_unlock(job);
}

static bool work(Job *job, void *data, Error *error)
{
    (void)data;
    Comparison comparison;
    return compare_run(&comparison, job_snapshot(job)->instance, job_settings(job),
                       (CompareListener){publish, job}, job_progress(job), error);
}

static const JobKind comparing = {JOB_PER_INSTANCE, sizeof(Comparison), work, NULL};

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)app;
    (void)state;
    panes[0] = rect_centre(body, MOST_WIDTH, body.height);
    return 1;
}

static CompareLayout lay_out(App *app, const Comparison *comparison, Rect area)
{
    const Snapshot *snapshot = app_snapshot(app);
    CompareLayout layout = {.comparison = comparison,
                            .current = snapshot->algorithm,
                            .truth = comparison->has_truth && !app_settings(app)->hide_truth,
                            .edges = instance_hides_order(snapshot->instance)};
    const int errors = layout.truth ? SHARE_WIDTH + (layout.edges ? COUNT_WIDTH : 0) : 0;
    const int spare = area.width - NAME_WIDTH - errors - SCORE_WIDTH - TIME_WIDTH;
    if (spare >= LEAST_BARS) {
        layout.error_bar = layout.truth ? spare * 3 / 5 : 0;
        layout.time_bar = spare - layout.error_bar;
    }
    const int rows = (int)comparison->count + layout.truth;
    layout.spacing = int_clamp((area.height - DETAIL_ROWS - 3) / int_max(rows, 1), 1, 3);
    layout.summaries = layout.spacing > 1;
    for (size_t i = 0; i < comparison->count; i++) {
        const int width = canvas_text_width(comparison->rows[i].algorithm->summary);
        layout.summaries = layout.summaries && NAME_WIDTH + width < area.width;
    }
    layout.spacing -= layout.spacing > 1 && !layout.summaries;
    return layout;
}

static Cells cut_cells(const CompareLayout *layout, Rect line)
{
    Cells cells = {.name = rect_cut_left(&line, NAME_WIDTH)};
    cells.missed = rect_cut_left(&line, layout->truth ? SHARE_WIDTH : 0);
    cells.error_bar = rect_cut_left(&line, layout->error_bar);
    cells.spurious = rect_cut_left(&line, layout->truth && layout->edges ? COUNT_WIDTH : 0);
    cells.score = rect_cut_left(&line, SCORE_WIDTH);
    cells.time = rect_cut_left(&line, TIME_WIDTH);
    cells.time_bar = rect_cut_left(&line, layout->time_bar);
    cells.error_bar = rect_inset(cells.error_bar, 1, 0);
    rect_cut_left(&cells.time_bar, 2);
    return cells;
}

static void draw_titles(Canvas *canvas, const CompareLayout *layout, Rect line)
{
    const Style muted = PLAIN(ROLE_MUTED);
    Cells cells = cut_cells(layout, line);
    canvas_line(canvas, &cells.name, muted, ALIGN_LEFT, "  algorithm");
    canvas_line(canvas, &cells.missed, muted, ALIGN_RIGHT, layout->edges ? "missed" : "wrong");
    canvas_line(canvas, &cells.spurious, muted, ALIGN_RIGHT, "spurious");
    canvas_line(canvas, &cells.score, muted, ALIGN_RIGHT, "score");
    canvas_line(canvas, &cells.time, muted, ALIGN_RIGHT, "time");
    if (cells.time_bar.width >= 9) {
        canvas_line(canvas, &cells.time_bar, muted, ALIGN_LEFT, "log scale");
    }
}

static void draw_score(Canvas *canvas, Rect cell, Style style, double score)
{
    canvas_line(canvas, &cell, style, ALIGN_RIGHT, fabs(score) < 1e7 ? "%.1f" : "%.4g", score);
}

// The least share of a bar that still shows.
static double visible(double share, Rect bar)
{
    return fmax(share, 1.0 / int_max(bar.width, 1));
}

static void draw_errors(Canvas *canvas, size_t total, const CompareRow *row, Cells *cells)
{
    const double share = total ? (double)row->missed / (double)total : 0;
    if (row->missed + row->spurious == 0) {
        canvas_line(canvas, &cells->missed, BOLD(ROLE_GOOD), ALIGN_RIGHT, "✓ exact");
    } else {
        canvas_line(canvas, &cells->missed, PLAIN(ROLE_TEXT), ALIGN_RIGHT, "%.*f%%",
                    share > 0 && share < 0.001 ? 3 : 1, 100 * share);
    }
    widget_bar(canvas, cells->error_bar, row->missed ? visible(share, cells->error_bar) : 0,
               ROLE_MISSED);
    canvas_line(canvas, &cells->spurious, PLAIN(row->spurious ? ROLE_SPURIOUS : ROLE_MUTED),
                ALIGN_RIGHT, "%zu", row->spurious);
}

static void draw_time(Canvas *canvas, const Comparison *comparison, const CompareRow *row,
                      Cells *cells)
{
    const double seconds = fmax(row->seconds, SHORTEST_SECONDS);
    const double share =
        log(seconds / SHORTEST_SECONDS) / log(comparison->seconds / SHORTEST_SECONDS);
    canvas_line(canvas, &cells->time, PLAIN(ROLE_TEXT), ALIGN_RIGHT, "%s%.*f %s",
                row->seconds < seconds ? "<" : "", seconds < 0.01 || seconds >= 1,
                seconds < 1 ? 1000 * seconds : seconds, seconds < 1 ? "ms" : "s");
    if (row->outcome == COMPARE_DONE) {
        widget_bar(canvas, cells->time_bar, visible(share, cells->time_bar), ROLE_ACCENT);
    } else {
        canvas_line(canvas, &cells->time_bar, PLAIN(ROLE_WARNING), ALIGN_LEFT, "%s",
                    compare_status_name(row->outcome));
    }
}

static void draw_row(Canvas *canvas, const CompareLayout *layout, const CompareRow *row, Rect area)
{
    Rect line = rect_cut_top(&area, 1);
    Cells cells = cut_cells(layout, line);
    const bool current = algorithm_stands_for(row->algorithm, layout->current);
    canvas_span(canvas, &cells.name, BOLD(ROLE_ACCENT), "%s ", current ? "●" : " ");
    canvas_span(canvas, &cells.name,
                row->outcome == COMPARE_REFUSED ? PLAIN(ROLE_MUTED) : BOLD(ROLE_TEXT), "%s",
                row->algorithm->name);
    rect_cut_left(&area, NAME_WIDTH + 1);
    if (layout->summaries) {
        canvas_line(canvas, &area, PLAIN(ROLE_MUTED), ALIGN_LEFT, "%s", row->algorithm->summary);
    }
    if (!compare_row_measured(row)) {
        const char *remark = compare_row_remark(row);
        rect_cut_left(&line, NAME_WIDTH + 1);
        canvas_line(
            canvas, &line, PLAIN(row->outcome == COMPARE_RUNNING ? ROLE_ACCENT : ROLE_MUTED),
            ALIGN_LEFT, "%s",
            canvas_text_width(remark) <= line.width ? remark
                                                    : "no answer; choose this row to see why");
        return;
    }
    draw_errors(canvas, layout->comparison->total, row, &cells);
    draw_score(canvas, cells.score, PLAIN(ROLE_TEXT), row->score);
    if (!isnan(row->seconds)) {
        draw_time(canvas, layout->comparison, row, &cells);
    }
}

static void draw_rows(Canvas *canvas, const CompareLayout *layout, size_t selected, Rect *area)
{
    const Comparison *comparison = layout->comparison;
    draw_titles(canvas, layout, rect_cut_top(area, area->height > 1));
    const size_t room = (size_t)int_max(area->height, 1);
    for (size_t i = selected < room ? 0 : selected + 1 - room; i < comparison->count; i++) {
        Rect slot = rect_cut_top(area, layout->spacing);
        const Rect lines = rect_cut_top(&slot, 1 + layout->summaries);
        if (i == selected) {
            canvas_fill(canvas, lines, ROLE_SELECTION);
        }
        draw_row(canvas, layout, &comparison->rows[i], lines);
        canvas_hotspot(canvas, lines, ACTION_PICK, i);
    }
    if (layout->truth) {
        Cells cells = cut_cells(layout, rect_cut_top(area, 1));
        canvas_line(canvas, &cells.name, PLAIN(ROLE_MUTED), ALIGN_LEFT, "  the truth");
        draw_score(canvas, cells.score, PLAIN(ROLE_MUTED), comparison->truth_score);
    }
}

static void draw_detail(Canvas *canvas, const CompareLayout *layout, const CompareRow *row,
                        Rect area)
{
    enum { LABEL_WIDTH = 8 };
    const Style text = PLAIN(ROLE_TEXT);
    widget_heading(canvas, &area, row->algorithm->name, row->algorithm->title);
    if (!layout->summaries) {
        canvas_paragraph(canvas, &area, text, "%s", row->algorithm->summary);
    }
    if (layout->truth && compare_row_measured(row)) {
        const bool loose = row->kind == ANSWER_EDGES;
        const double lead = row->score - layout->comparison->truth_score;
        char score[64] = "it scores as the truth does";
        if (fabs(lead) >= 0.05) {
            TEXT_FORMAT(score, "%.1f %s the truth's score", fabs(lead),
                        lead > 0 ? "above" : "below");
        }
        widget_fact(canvas, &area, LABEL_WIDTH, "errors", text, "%zu of %zu %s; %s%s", row->missed,
                    layout->comparison->total, layout->edges ? "edges missed" : "misplaced", score,
                    loose && lead >= 0.05 ? ", but no order" : "");
    }
    widget_fact(canvas, &area, LABEL_WIDTH, "result", text, "%s", compare_row_remark(row));
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    (void)pane;
    CompareView *view = state;
    Canvas *canvas = app_canvas(app);
    Job *job = app_job(app, &comparing, NULL);
    if (!job || job_state(job) == JOB_FAILED) {
        widget_notice(canvas, area, "%s", job ? job_error(job) : "No thread could be started.");
        return;
    }
    const Comparison *comparison = job_data(job);
    if (comparison->count == 0) {
        widget_notice(canvas, area, "Running every algorithm…");
        return;
    }
    view->selected = view->selected < comparison->count ? view->selected : 0;
    const CompareLayout layout = lay_out(app, comparison, area);
    char note[64];
    TEXT_FORMAT(note, "at most %g s each%s", comparison->seconds,
                comparison->has_truth ? "" : "; no truth, so no errors");
    widget_heading(canvas, &area, "Every algorithm on this instance", note);
    draw_rows(canvas, &layout, view->selected, &area);
    rect_cut_top(&area, area.height > DETAIL_ROWS - 1);
    if (area.height > 1) {
        draw_detail(canvas, &layout, &comparison->rows[view->selected], area);
    }
}

static void open_row(App *app, const CompareRow *row)
{
    if (row->outcome == COMPARE_REFUSED) {
        app_say(app, ROLE_WARNING, "%s", row->reason);
        return;
    }
    Settings settings = *app_settings(app);
    compare_row_settings(row, &settings);
    settings_set(&settings, "view", "matrix", NULL);
    app_open(app, &settings, RUN_END);
}

static bool act(App *app, void *state, Action action, uint64_t argument)
{
    CompareView *view = state;
    if (action == ACTION_AGAIN) {
        app_drop_job(app, &comparing);
        return true;
    }
    if (action != ACTION_UP && action != ACTION_DOWN && action != ACTION_PICK &&
        action != ACTION_OPEN) {
        return false;
    }
    Job *job = app_job(app, &comparing, NULL);
    const Comparison *comparison = job ? job_data(job) : NULL;
    const size_t row = action == ACTION_PICK
                           ? (size_t)argument
                           : view->selected + (action == ACTION_DOWN) - (action == ACTION_UP);
    if (comparison && row < comparison->count) {
        view->selected = row;
        if (action == ACTION_PICK || action == ACTION_OPEN) {
            open_row(app, &comparison->rows[row]);
        }
    }
    return true;
}

const View view_compare = {
    .title = "Compare",
    .state_size = sizeof(CompareView),
    .hints = {{ACTION_OPEN, "open"}, {ACTION_AGAIN, "again"}},
    .arrange = arrange,
    .draw = draw,
    .act = act,
};
