// The close-up of the latest move. Where there is room: the algorithm's rules, and the whole state.
#include "figure/move/move.h"
#include "figure/move/puzzle.h"
#include "figure/subject/hit.h"
#include "tui/app/hand_edits.h"
#include "tui/app/player.h"
#include "tui/views/panel_move.h"

enum { MOST_PICTURES = 4, SIDE_NEEDS_COLUMNS = 126, CLOSE_UP_ROWS = 20, PICTURE_ROWS = 12 };

// The panes that follow the pictures of the state.
enum { AFTER_RULES, AFTER_MOVE, AFTER_CLOSE_UP, AFTER_COUNT };

// The most telling comes first, and the trace last.
typedef struct PictureList {
    size_t count;
    FigureFunction *at[MOST_PICTURES];
} PictureList;

static void add_matrix_pictures(const Stage *stage, PictureList *list)
{
    FigureFunction *plot = figure_algorithm;
    if (stage->confidence.n) {
        list->at[list->count++] = figure_confidence;
    } else if (stage_has_live_plot(stage)) {
        list->at[list->count++] = plot;
    }
    list->at[list->count++] = panel_reordered;
    if (stage->plots[0].series_count > 0 && list->count == 1) {
        list->at[list->count++] = plot;
    }
}

static PictureList pictures_of(const App *app)
{
    const Stage *stage = app_stage(app);
    PictureList list = {0};
    if (stage->spins || stage->beliefs) {
        list.at[list.count++] = panel_chain;
    }
    if (stage->beliefs && stage->plots[0].series_count > 0) {
        list.at[list.count++] = figure_algorithm;
    }
    if (stage->samples.m > 0) {
        list.at[list.count++] = panel_samples;
    }
    if (list.count == 0) {
        add_matrix_pictures(stage, &list);
    }
    list.at[list.count++] = figure_trace;
    return list;
}

static size_t lead(const App *app)
{
    return pictures_of(app).count + AFTER_CLOSE_UP;
}

// A finished order shows what it achieved, and not the last move towards it, unless the
// algorithm has a plot of its own for that.
static bool shows_result(const App *app)
{
    const Snapshot *snapshot = app_snapshot(app);
    return snapshot->stage.status == RUN_DONE && snapshot->stage.answer.kind == ANSWER_ORDER &&
           !snapshot->by_hand && !player_is_asking(app) &&
           move_borrowed_picture(snapshot) != figure_algorithm;
}

// The first picture that the close-up does not show already, or else the trace.
static size_t companion(const App *app, const PictureList *list)
{
    FigureFunction *shown = shows_result(app) ? NULL : move_borrowed_picture(app_snapshot(app));
    return list->at[0] == shown && list->count > 1;
}

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)state;
    const PictureList list = pictures_of(app);
    Rect *after = &panes[list.count];
    Rect *whole = &panes[companion(app, &list)], *trace = &panes[list.count - 1];
    const bool alone = app_settings(app)->present || !app_snapshot(app)->has_move;
    if (!alone && body.width >= SIDE_NEEDS_COLUMNS) {
        Rect side = body;
        side = rect_cut_right(&side, int_clamp(body.width / 4, 36, 60));
        const int rules = panel_rules_height(app, side.width);
        if (rules <= side.height) {
            rect_cut_right(&body, side.width + 2 * PANE_GAP);
            after[AFTER_RULES] =
                rect_cut_top(&side, side.height - rules > PICTURE_ROWS ? rules : side.height);
            rect_cut_top(&side, 1);
            if (whole != trace && side.height >= side.width / 2 + 3 + PICTURE_ROWS) {
                *trace = rect_cut_bottom(&side, side.height - side.width / 2 - 3);
                rect_cut_bottom(&side, 1);
            }
            *whole = side;
        }
    }
    const int spare = body.height - int_max(CLOSE_UP_ROWS, body.width * 3 / 10);
    if (!alone && spare > PICTURE_ROWS && rect_empty(*whole)) {
        *whole = rect_cut_bottom(&body, spare - 1);
        rect_cut_bottom(&body, 1);
        const int width = whole->width / 2;
        if (rect_empty(after[AFTER_RULES]) && panel_rules_height(app, width) <= whole->height) {
            after[AFTER_RULES] = rect_cut_left(whole, width);
            rect_cut_left(whole, PANE_GAP);
        }
    }
    after[AFTER_CLOSE_UP] = body;
    return list.count + AFTER_COUNT;
}

// While the class is asked, a picture has no marks, and the order so far gives way to the input's.
static void draw_without_outcome(App *app, Rect area, FigureFunction *function)
{
    Snapshot unmarked = *app_snapshot(app);
    unmarked.has_move = false;
    Subject subject = app_subject(app);
    subject.snapshot = &unmarked;
    app_picture(app, area, function == panel_reordered ? panel_observed : function, &subject);
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    (void)state;
    const PictureList list = pictures_of(app);
    const Subject subject = app_subject(app);
    if (pane == list.count + AFTER_CLOSE_UP) {
        app_picture(app, area, shows_result(app) ? panel_result : figure_move, &subject);
    } else if (pane == list.count + AFTER_RULES) {
        panel_rules(app, area);
    } else if (player_is_asking(app)) {
        draw_without_outcome(app, area, pane < list.count ? list.at[pane] : panel_reordered);
    } else if (pane < list.count) {
        app_picture(app, area, list.at[pane], &subject);
    } else {
        panel_move(app, area);
    }
}

// A click on a candidate of the close-up forces it.
static bool click(App *app, void *state, size_t pane, const Scene *scene, Point at)
{
    (void)state;
    const Move *move = &app_snapshot(app)->move;
    if (pane != lead(app) || !move->can_choose || move->subject == move->anchor ||
        app_is_working(app)) {
        return false;
    }
    const Hit hit = scene_hit(scene, app_snapshot(app), at);
    for (size_t i = 0; hit.kind == HIT_VERTEX && i < move->candidate_count; i++) {
        if (move->candidates[i].vertex == app_stage(app)->answer.order[hit.row] &&
            !player_is_asking(app)) {
            hand_edits_choose(app, ACTION_CANDIDATE, i);
            return true;
        }
    }
    return false;
}

const View view_algorithm = {.title = "Algorithm",
                             .hints = {{ACTION_ASK, "ask first"}},
                             .arrange = arrange,
                             .lead = lead,
                             .draw = draw,
                             .click = click};
