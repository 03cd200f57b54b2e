// The algorithm's rules and its latest move, beside the pictures of its own state.
#include "tui/views/panel_move.h"

enum { MOST_PICTURES = 4, PICTURE_ROWS = 8, SQUARE_COLUMNS = 44 };

typedef struct PanePicture {
    FigureFunction *function;
    FigureKind figure; // that `e` writes for it
} PanePicture;

// The most telling comes first, and the trace last. The rules and the move are the panes after
// them.
typedef struct PanePictures {
    size_t count;
    PanePicture at[MOST_PICTURES];
    bool square; // all but the trace want about as much height as width
} PanePictures;

// Once an order is being built, a histogram from an earlier phase is only background.
static bool plot_is_spent(const Stage *stage)
{
    return stage->answer.kind == ANSWER_ORDER && stage->plots[0].series[0].style == SERIES_BARS &&
           answer_is_placed(&stage->answer, 0);
}

static void add_ring_pictures(const Stage *stage, PanePictures *list)
{
    const PanePicture plot = {figure_algorithm, FIGURE_ALGORITHM};
    const bool plotted = stage->plots[0].series_count > 0;
    if (stage->confidence.n) {
        list->at[list->count++] = (PanePicture){figure_confidence, FIGURE_CONFIDENCE};
    } else if (plotted && !plot_is_spent(stage)) {
        list->at[list->count++] = plot;
    }
    list->at[list->count++] = (PanePicture){panel_reordered, FIGURE_HEATMAPS};
    if (plotted && list->count == 1) {
        list->at[list->count++] = plot;
    }
}

static PanePictures pictures_of(const App *app)
{
    const Stage *stage = &app_snapshot(app)->stage;
    PanePictures list = {.square = stage->answer.kind != ANSWER_LABELS};
    if (list.square) {
        add_ring_pictures(stage, &list);
    }
    if (stage->spins) {
        list.at[list.count++] = (PanePicture){panel_chain, FIGURE_SPINS};
    }
    if (!list.square && (stage->samples.m > 0 || !stage->spins)) {
        list.at[list.count++] = (PanePicture){panel_samples, FIGURE_SPINS};
    }
    list.at[list.count++] = (PanePicture){figure_trace, FIGURE_TRACE};
    return list;
}

static void place_strips(size_t count, Rect area, Rect *panes)
{
    for (size_t i = 0; i < count; i++) {
        panes[i] = rect_cut_top(&area, area.height / (int)(count - i));
        rect_cut_top(&area, area.height > 2 * PICTURE_ROWS);
    }
}

// A square picture is worth more than a trace squeezed beneath it.
static void place_squares(size_t count, Rect area, Rect *panes)
{
    if (area.height >= 3 * PICTURE_ROWS) {
        panes[count - 1] = rect_cut_bottom(&area, area.height / 3);
        rect_cut_bottom(&area, 1);
    }
    if (count > 2 && area.width >= 2 * SQUARE_COLUMNS + PANE_GAP) {
        panes[1] = rect_cut_right(&area, (area.width - PANE_GAP) / 2);
        rect_cut_right(&area, PANE_GAP);
    }
    panes[0] = area;
}

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)state;
    const PanePictures list = pictures_of(app);
    Rect *rules = &panes[list.count];
    Rect *move = &panes[list.count + 1];
    // With room for only one, the pictures are what someone turning a parameter wants to see.
    const int alone = app_has_dock(app) ? 0 : body.width;
    Rect text = rect_cut_left(&body, body.width < 60 ? alone : int_clamp(body.width / 3, 42, 72));
    rect_cut_left(&body, text.width ? PANE_GAP : 0);
    const int whole = panel_rules_height(app, text.width);
    const int spaced = whole + (int)app_snapshot(app)->algorithm->rule_count - 1;
    *rules =
        rect_cut_top(&text, spaced <= text.height / 2 ? spaced : int_min(whole, text.height / 2));
    rect_cut_top(&text, text.height > 12);
    *move = text;
    (list.square ? place_squares : place_strips)(list.count, body, panes);
    return list.count + 2;
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    (void)state;
    const PanePictures list = pictures_of(app);
    const Subject subject = app_subject(app);
    if (pane < list.count) {
        app_picture(app, area, list.at[pane].function, &subject);
    } else if (pane == list.count) {
        panel_rules(app, area);
    } else {
        panel_move(app, area);
    }
}

static bool export(App *app, void *state, Settings *settings, Subject *subject, Error *error)
{
    (void)state, (void)subject, (void)error;
    const PanePictures list = pictures_of(app);
    settings->figure = list.at[settings->pane - 1 < list.count ? settings->pane - 1 : 0].figure;
    return true;
}

const View view_algorithm = {
    .title = "Algorithm", .arrange = arrange, .draw = draw, .export = export};
