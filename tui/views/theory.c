// The Theory view: this instance against the papers' thresholds.
#include "figure/theory/thresholds.h"
#include "tui/views/view.h"

enum { PANE_REGIMES, PANE_CHANCE, PANE_MARGINS, PANE_FORECAST, PANE_COUNT };
enum { GAP = 2, TWO_COLUMNS_WIDTH = 70, TWO_CHARTS_HEIGHT = 24 };

static size_t arrange(App *app, void *state, Rect body, Rect *panes)
{
    (void)state;
    const Subject subject = app_subject(app);
    TheoryModel model;
    if (!subject_theory(&subject, &model, NULL)) {
        panes[0] = body;
        return 1;
    }
    int margin_rows = 1;
    for (Goal goal = 0; goal < GOAL_COUNT; goal++) {
        margin_rows += !isnan(theory_margin(&model, goal));
    }
    for (size_t pane = 0; pane < PANE_COUNT; pane++) {
        panes[pane] = (Rect){0};
    }
    if (body.width < TWO_COLUMNS_WIDTH) {
        panes[PANE_MARGINS] = rect_cut_top(&body, int_min(margin_rows, body.height / 2));
        panes[PANE_FORECAST] = body;
        return PANE_COUNT;
    }
    const bool two_charts = body.height >= TWO_CHARTS_HEIGHT;
    Rect left = rect_cut_left(&body, body.width * (two_charts ? 11 : 9) / 20);
    rect_cut_left(&body, GAP);
    if (two_charts) {
        const int chart_rows = body.height - int_clamp(body.height * 3 / 8, margin_rows + 1, 15);
        panes[PANE_REGIMES] = rect_cut_top(&left, chart_rows);
        panes[PANE_CHANCE] = rect_cut_top(&body, chart_rows);
        rect_cut_top(&left, 1);
        panes[PANE_MARGINS] = left;
    } else {
        panes[PANE_REGIMES] = left;
        panes[PANE_MARGINS] = rect_cut_top(&body, margin_rows);
    }
    rect_cut_top(&body, 1);
    panes[PANE_FORECAST] = body;
    return PANE_COUNT;
}

static void draw(App *app, void *state, size_t pane, Rect area)
{
    static FigureFunction *const panels[PANE_COUNT] = {panel_regimes, panel_chance, panel_margins,
                                                       panel_forecast};
    (void)state;
    const Subject subject = app_subject(app);
    app_picture(app, area, panels[pane], &subject);
}

static bool export(App *app, void *state, Settings *settings, Subject *subject, Error *error)
{
    (void)app;
    (void)state;
    return settings_set(settings, "figure", "theory", error) &&
           subject_theory(subject, &(TheoryModel){0}, error);
}

const View view_theory = {.title = "Theory", .arrange = arrange, .draw = draw, .export = export};
