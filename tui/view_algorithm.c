// The algorithm's rules and its latest move, beside the pictures of its own state.
#include "tui/panels.h"

enum { MOST_PICTURES = 4, PICTURE_ROWS = 8 };

typedef struct Exhibit {
    FigureFunction *function;
    FigureKind figure; // that `e` writes for it
    int share;         // of the height
} Exhibit;

// The most telling comes first. The rules and the move are the two panes after them.
typedef struct Exhibits {
    size_t count;
    Exhibit at[MOST_PICTURES];
} Exhibits;

static Exhibits exhibits_of(const App *app)
{
    const Stage *stage = &app_snapshot(app)->stage;
    Exhibits list = {0};
    if (stage->spins) {
        list.at[list.count++] = (Exhibit){panel_chain, FIGURE_SPINS, 3};
    }
    if (stage->answer.kind == ANSWER_SIDES && (stage->samples.m > 0 || !stage->spins)) {
        list.at[list.count++] = (Exhibit){panel_samples, FIGURE_SPINS, 3};
    }
    if (stage->answer.kind != ANSWER_SIDES) {
        list.at[list.count++] =
            stage->confidence.n            ? (Exhibit){figure_confidence, FIGURE_CONFIDENCE, 6}
            : stage->plots[0].series_count ? (Exhibit){figure_algorithm, FIGURE_ALGORITHM, 6}
                                           : (Exhibit){panel_reordered, FIGURE_HEATMAPS, 6};
    }
    list.at[list.count++] = (Exhibit){figure_trace, FIGURE_TRACE, 3};
    return list;
}

static void stack(const Exhibits *list, Rect column, Rect *panes)
{
    int shares = 0;
    for (size_t i = 0; i < list->count; i++) {
        shares += list->at[i].share;
    }
    // A square picture is worth more than a trace squeezed beneath it.
    const size_t count =
        list->at[0].share * 2 > shares && column.height < 3 * PICTURE_ROWS ? 1 : list->count;
    shares = count == 1 ? list->at[0].share : shares;
    for (size_t i = 0; i < count; i++) {
        panes[i] = rect_cut_top(&column, column.height * list->at[i].share / shares);
        shares -= list->at[i].share;
        rect_cut_top(&column, column.height > 2 * PICTURE_ROWS);
    }
}

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)state;
    const Exhibits list = exhibits_of(app);
    Rect *rules = &panes[list.count];
    Rect *move = &panes[list.count + 1];
    Rect text =
        rect_cut_left(&body, body.width < 60 ? body.width : int_clamp(body.width * 2 / 5, 42, 72));
    rect_cut_left(&body, PANE_GAP);
    const int whole = panel_rules_height(app, text.width);
    const int spaced = whole + (int)app_snapshot(app)->algorithm->rule_count - 1;
    *rules =
        rect_cut_top(&text, spaced <= text.height / 2 ? spaced : int_min(whole, text.height / 2));
    rect_cut_top(&text, text.height > 12);
    *move = text;
    stack(&list, body, panes);
    return list.count + 2;
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    (void)state;
    const Exhibits list = exhibits_of(app);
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
    const Exhibits list = exhibits_of(app);
    settings->figure = list.at[settings->pane - 1 < list.count ? settings->pane - 1 : 0].figure;
    return true;
}

const View view_algorithm = {
    .title = "Algorithm", .arrange = arrange, .draw = draw, .export = export};
