// Every view of every kind of problem, at sizes from 80 x 24 to 240 x 70: no pane may be empty,
// cut short or overlapped. Frames are composed in this process, with no terminal.
//
// PLANTED_THOROUGH takes every size, for every view of every situation. Otherwise a few sizes stand
// for them.
#include <locale.h>
#include <stdio.h>
#include <time.h>

#include "support/instances.h"
#include "support/program.h"
#include "tui/app/state.h"
#include "tui/control/reports.h"
#include "tui/frame/frame.h"
#include "tui/session.h"
#include "tui/views/views.h"

enum { NARROWEST = 80, WIDEST = 240, LOWEST = 24, HIGHEST = 70, CELL_WIDTH = 9, CELL_HEIGHT = 18 };
enum { LEAST_COLUMNS = 20, LEAST_ROWS = 3, QUICK_SIZES = 16, MOST_FAULTS = 200, MOST_TEXTS = 1000 };

typedef struct Situation {
    const char *options;
    bool every_view; // or else only those that show the move
} Situation;

#define EXAMPLES "docs/examples/"
static const Situation situations[] = {
    {"--model smallworld -n 24 -k 3 --eps 0.04 --seed 12", true},
    {"--model smallworld -n 24 -k 3 --eps 0.04 --seed 2 --step 0", false},
    {"--model smallworld -n 24 -k 3 --eps 0.04 --seed 2 --step 1", false},
    {"--model smallworld -n 24 -k 3 --eps 0.04 --seed 2 --step 2", false},
    {"--model smallworld -n 24 -k 3 --eps 0.04 --seed 2 --step 11", false},
    {"--model gaussian -n 60 -k 2 --snr 0.5", true},
    {"--model gaussian -n 60 -k 3 --step 30", false},
    {"--model gaussian -n 40 -k 2 --algo spectral --step 20", false},
    {"--model poisson -n 40 -k 2 --algo threshold --step 5", false},
    {"--model sibm -n 100 -m 3 --sweeps 4 --beta 0.04", true},
    {"--model sibm -n 200 --step 300", false},
    {"--model sibm -n 120 -a 20 -b 3 --communities 4 --algo belief", true},
    {"--model sibm -n 120 -a 20 -b 3 --communities 4 --algo belief --step 150", false},
    {EXAMPLES "psych24.csv", true},
    {EXAMPLES "karate.edges --model sibm --truth " EXAMPLES "karate_labels.tsv", true},
    {"--samples " EXAMPLES "house84.csv", true},
    {"pieces.txt", true},
    {"pieces.txt --step 2", false},
    {"table.csv", true},
    {"table.csv --step 1", false},
    {"--model smallworld -n 24 -k 3 --eps 0.04 --seed 2 --step 11 --ask", false},
    {"--model sibm -n 200 --step 300 --present", false},
};

typedef struct Sweep {
    App *app;
    const char *options;
    size_t frames, fault_count;
    char faults[MOST_FAULTS][160]; // each is told once, at the first size that has it
} Sweep;

static void fault(Sweep *sweep, const char *what, const char *text)
{
    const App *app = sweep->app;
    char line[sizeof sweep->faults[0]];
    TEXT_FORMAT(line, "%s, %s: %s: %.12s", views_at(app->settings.view)->title,
                app->pixels.graphics.kind == GRAPHICS_CELLS ? "cells" : "pixels", what, text);
    for (size_t i = 0; i < sweep->fault_count; i++) {
        if (strcmp(sweep->faults[i], line) == 0) {
            return;
        }
    }
    if (sweep->fault_count < MOST_FAULTS) {
        memcpy(sweep->faults[sweep->fault_count++], line, sizeof line);
        print_message("# %s%s [%dx%d %s]\n", line, text + strnlen(text, 12), app->canvas.width,
                      app->canvas.height, sweep->options);
    }
}

static void settle(App *app)
{
    for (reports_take(app); app_is_working(app); reports_take(app)) {
        jobs_let_work(&app->jobs);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        jobs_hold(&app->jobs);
    }
    require(app->moment);
    jobs_tidy(&app->jobs, app->moment);
}

// The user's own names may be cut, for they can be of any length.
static bool is_cut(const App *app, const char *text)
{
    const char *dots = strstr(text, "…");
    const Instance *instance = app_snapshot(app)->instance;
    if (!dots || dots == text || dots[-1] == ' ') {
        return false;
    }
    const Names *const lists[] = {&instance->names, &instance->polls};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (Vertex v = 0; v < lists[list]->count; v++) {
            if (strncmp(names_at(lists[list], v), text, (size_t)(dots - text)) == 0) {
                return false;
            }
        }
    }
    return true;
}

static Box text_box(const Scene *scene, const Item *item)
{
    const Font font = item->text.font;
    const double width = scene_text_width(scene, font, item->text.string);
    const double height = scene->medium.cells ? 2 : 0.7 * font_height(&scene->medium, font);
    const double x = item->text.at.x - width * font.align / 2;
    return scene->medium.cells
               ? (Box){floor(x + 0.49), 2 * floor(item->text.at.y / 2), width, height}
               : (Box){x, item->text.at.y - height / 2, width, height};
}

static bool boxes_meet(Box a, Box b)
{
    return fmin(box_right(a), box_right(b)) - fmax(a.x, b.x) > 0.5 &&
           fmin(box_bottom(a), box_bottom(b)) - fmax(a.y, b.y) > 0.5;
}

static void check_picture(Sweep *sweep, const Scene *scene, bool alone)
{
    static Box boxes[MOST_TEXTS];
    size_t marks = 0, texts = 0;
    const char *first = "";
    const double slack = scene->medium.cells ? 0 : 1.5;
    for (const Item *item = scene->items; item < scene->items + scene->count; item++) {
        marks += item->kind != ITEM_TEXT && item->kind != ITEM_CLIP;
        if (item->kind != ITEM_TEXT || item->text.font.upward || item->text.font.tilt != 0 ||
            texts == MOST_TEXTS) {
            continue;
        }
        const char *text = item->text.string;
        const Box box = text_box(scene, item);
        first = texts ? first : text;
        if (is_cut(sweep->app, text)) {
            fault(sweep, "cut short", text);
        }
        if (box.x < -slack || box.y < -slack || box_right(box) > scene->medium.width + slack ||
            box_bottom(box) > scene->medium.height + slack) {
            fault(sweep, "outside its pane", text);
        }
        for (size_t i = 0; i < texts && !item->text.font.backed; i++) {
            if (boxes_meet(box, boxes[i])) {
                fault(sweep, "over other text", text);
            }
        }
        boxes[texts++] = box;
    }
    if (scene->medium.height < LEAST_ROWS * scene->medium.line ||
        (marks == 0 && texts < (alone ? 1 : LEAST_ROWS))) {
        fault(sweep, "an empty picture", first);
    }
}

// Returns how many of its rows hold anything.
static int check_text(Sweep *sweep, Rect area)
{
    const Canvas *canvas = &sweep->app->canvas;
    int rows = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        char line[WIDEST + 4];
        size_t length = 0;
        for (int x = area.x; x < area.x + area.width; x++) {
            const uint32_t code = canvas->cells[y * canvas->width + x].code;
            if (code == U'…') {
                memcpy(line + length, "…", sizeof "…");
                const char *word = strrchr(line, ' ');
                if (is_cut(sweep->app, word && word[1] != line[length] ? word + 1 : "?…")) {
                    fault(sweep, "cut short", line);
                }
            }
            line[length] = (char)(code > 127 ? '~' : code ? code : ' ');
            length += length > 0 || code != ' ';
        }
        rows += length > 0;
    }
    return rows;
}

static bool rects_meet(Rect a, Rect b)
{
    return !rect_empty(a) && !rect_empty(b) && a.x < b.x + b.width && b.x < a.x + a.width &&
           a.y < b.y + b.height && b.y < a.y + a.height;
}

static void check_pane(Sweep *sweep, const Rect *panes, size_t pane)
{
    const App *app = sweep->app;
    const Rect area = panes[pane];
    char name[16];
    TEXT_FORMAT(name, "pane %zu", pane + 1);
    if (!rect_holds(app->body, area.x, area.y) ||
        !rect_holds(app->body, area.x + area.width - 1, area.y + area.height - 1)) {
        fault(sweep, "outside the view", name);
        return;
    }
    for (size_t other = 0; other < pane; other++) {
        if (rects_meet(area, panes[other])) {
            fault(sweep, "over another pane", name);
        }
    }
    if (area.width < LEAST_COLUMNS) {
        fault(sweep, "too small", name);
    }
    bool pictured = false;
    for (const Picture *picture = app->pictures; picture < app->pictures + app->picture_count;
         picture++) {
        if (rects_meet(picture->rect, area)) {
            check_picture(sweep, &picture->scene,
                          area.width == app->body.width && area.height == app->body.height);
            pictured = true;
        }
    }
    // A view that does not apply says so in a line, in its only pane.
    if (!pictured &&
        check_text(sweep, area) < (area.width == app->body.width && area.height == app->body.height
                                       ? 1
                                       : int_min(area.height - 1, LEAST_ROWS))) {
        fault(sweep, "empty", name);
    }
}

static void compose(App *app, int width, int height, bool pixels)
{
    app->pixels.graphics = (Graphics){.kind = pixels ? GRAPHICS_KITTY : GRAPHICS_CELLS,
                                      .cell_width = CELL_WIDTH,
                                      .cell_height = CELL_HEIGHT};
    canvas_begin(&app->canvas, width, height, (CellStyle){.depth = COLOURS_TRUE});
    frame_draw(app);
}

static void check_frame(Sweep *sweep, int width, int height, bool pixels)
{
    App *app = sweep->app;
    compose(app, width, height, pixels);
    Rect panes[VIEW_PANES] = {0};
    const size_t count = views_current(app)->arrange(app, views_state(app), app->body, panes);
    for (size_t pane = 0; pane < count; pane++) {
        if (!rect_empty(panes[pane])) {
            check_pane(sweep, panes, pane);
        }
    }
    const int below = app->body.y + app->body.height;
    check_text(sweep, (Rect){0, below, width, height - below - 2});
    sweep->frames++;
}

// The extremes, then sizes scattered by a stride that is prime to their number, so that all are met
// before any is met twice. They alternate between cells and pixels.
static void sweep_sizes(Sweep *sweep)
{
    enum {
        WIDTHS = WIDEST - NARROWEST + 1,
        SIZES = WIDTHS * (HIGHEST - LOWEST + 1),
        STRIDE = 2893
    };
    static const int extremes[][2] = {
        {NARROWEST, LOWEST}, {100, 30}, {NARROWEST, HIGHEST}, {WIDEST, LOWEST}};
    for (size_t i = 0; i < 2 * COUNT_OF(extremes); i++) {
        check_frame(sweep, extremes[i / 2][0], extremes[i / 2][1], i % 2);
    }
    for (size_t i = 0; i < (test_thorough() ? SIZES : QUICK_SIZES); i++) {
        const int size = (int)(sweep->frames * STRIDE % SIZES);
        check_frame(sweep, NARROWEST + size % WIDTHS, LOWEST + size / WIDTHS, size % 2);
    }
}

static void no_pane_is_empty_cut_short_or_overlapped(void **state)
{
    (void)state;
    shell("awk 'BEGIN {for (c = 0; c < 3; c++) for (i = 0; i < 20; i++) for (d = 1; d < 3; d++) "
          "if (c || i + d < 20) print \"p\" c \"v\" i, \"p\" c \"v\" (i + d) %% 20}' > pieces.txt");
    shell(
        "awk 'BEGIN {printf \"site\"; for (j = 0; j < 14; j++) printf \",kind%%d\", j; print \"\"; "
        "for (r = 0; r < 30; r++) {i = r * 7 %% 30; printf \"site%%d\", i; for (j = 0; j < 14; "
        "j++) "
        "printf \",%%d\", 20 * exp(-(i / 2.2 - j) ^ 2 / 8) + (r * j) %% 2; print \"\"}}' > "
        "table.csv");
    static Sweep sweep;
    for (const Situation *situation = situations; situation < situations + COUNT_OF(situations);
         situation++) {
        Loaded *parsed = loaded("%s --trials 1 --threads 1", situation->options);
        App *app = sweep.app = session_open(&parsed->settings, NULL);
        require(app);
        sweep.options = situation->options;
        app_open(app, &app->settings,
                 parsed->settings.given[OPTION_STEP] ? parsed->settings.step : RUN_END);
        settle(app);
        for (ViewKind view = 0; view <= (situation->every_view ? VIEW_PHASE : VIEW_ALGORITHM);
             view++) {
            app->settings.view = view;
            for (int pass = 0; pass < 2; pass++) {
                compose(app, NARROWEST, LOWEST, false); // which starts the view's jobs
                settle(app);
            }
            sweep_sizes(&sweep);
        }
        session_close(app);
        loaded_free(parsed);
    }
    print_message("# %zu frames\n", sweep.frames);
    assert_int_equal(sweep.fault_count, 0);
}

int main(void)
{
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_pane_is_empty_cut_short_or_overlapped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
