// Each slide is rebuilt from its `open`, so it is the same whichever way it is reached, and
// whatever was tried in between.
#include "tui/app/demo_player.h"

#include <inttypes.h>

#include "figure/move/text_page.h"
#include "study/options/revise.h"
#include "tui/app/app.h"
#include "tui/app/backlog.h"
#include "tui/app/caption.h"
#include "tui/app/opening.h"
#include "tui/app/picture.h"
#include "tui/app/state.h"

enum { ROOMY_ROWS = 30, COUNTER_COLUMNS = 7, WIDEST_CAPTION = 130 };

// Where the first commands of a slide lead, found without running anything.
typedef struct SlideStart {
    Settings settings;
    uint64_t step;
    double speed;
} SlideStart;

// Playing and exporting happen only on arriving at their own slide.
static bool is_passing(const Instruction *instruction)
{
    const Verb verb = instruction->verb;
    return verb == VERB_PLAY || verb == VERB_PAUSE || verb == VERB_EXPORT || verb == VERB_HELP ||
           verb == VERB_QUIT;
}

static bool fold_setting(SlideStart *start, const Instruction *instruction)
{
    const bool midway = start->step != 0 && start->step != RUN_END;
    const bool sets = instruction->verb == VERB_SET;
    if ((instruction->verb == VERB_CHOOSE && !instruction->step) ||
        (sets && instruction->option == OPTION_BETA && midway) ||
        !instruction_apply(instruction, start->step, &start->settings, NULL)) {
        return false;
    }
    if (sets && instruction->option == OPTION_VIEW) {
        settings_unset(&start->settings, OPTION_PANE);
    }
    // A demo begins at the start of its run, even on a file, but shows an --answer whole.
    const uint64_t step = instruction->verb == VERB_OPEN && !*start->settings.answer
                              ? start->settings.step
                              : opening_step_after(instruction, &start->settings);
    if (step != STEP_KEEP) {
        start->step = step != STEP_SAME_END ? step : start->step == RUN_END ? RUN_END : 0;
    }
    return true;
}

// False if only the run can tell what the command does.
static bool fold(SlideStart *start, const Instruction *instruction, bool live)
{
    const Verb verb = instruction->verb;
    if (live && is_passing(instruction)) {
        return false;
    }
    if (verb == VERB_SPEED) {
        start->speed = instruction->number;
    } else if (verb == VERB_PLAY || (verb == VERB_STEP && instruction->distance == 0)) {
        start->step = instruction->step;
        settings_unset(&start->settings, OPTION_ASK);
        settings_unset(&start->settings, OPTION_DEFECT);
    } else if (!is_passing(instruction)) {
        return instruction_is_setting(instruction) && fold_setting(start, instruction);
    }
    return true;
}

static void submit(App *app, const char *line, bool live)
{
    Instruction instruction;
    const bool passing = instruction_parse(line, &instruction, NULL) && is_passing(&instruction);
    if (!passing || (live && (!app->offscreen || instruction.verb == VERB_PLAY))) {
        backlog_submit(app, line);
    } else if (instruction.verb == VERB_PLAY) {
        char step[WORD_BYTES];
        TEXT_FORMAT(step, "step %" PRIu64, instruction.step);
        backlog_submit(app, instruction.step == RUN_END ? "step end" : step);
    }
}

static void open_start(App *app, const SlideStart *start)
{
    const Settings *settings = &start->settings;
    backlog_clear(app);
    app->player = (Player){.speed = start->speed};
    app_open(app, settings, start->step);
    // A demo's edits are in its file, so quitting need not ask about them.
    const uint64_t edits = revise_edits_hash(settings);
    app->history.saved = edits ? edits : app->history.saved;
}

static void note_arrival(App *app)
{
    DemoPlayer *demo_player = &app->demo_player;
    if (demo_player->arriving) {
        demo_player->settings = app->settings;
        demo_player->arriving = app->backlog.count > 0;
    }
}

// Whether the user has changed the instance or the run, so that the caption may not hold.
static bool has_strayed(const App *app)
{
    return revise_reach(&app->demo_player.settings, &app->settings) > REACH_PICTURE;
}

static void show_slide(App *app, size_t index, bool forwards)
{
    const Demo *demo = app->demo_player.demo;
    const Slide *slide = &demo->slides[index];
    const size_t first_live = forwards ? slide->first : slide->end;
    app->demo_player.slide = index;

    SlideStart start = {.settings = app->settings};
    revise_open(&start.settings, 0, NULL, NULL);
    size_t next = slide->scene;
    Instruction instruction;
    while (next < slide->end && instruction_parse(demo->commands[next], &instruction, NULL) &&
           fold(&start, &instruction, next >= first_live)) {
        next++;
    }
    open_start(app, &start);
    for (; next < slide->end; next++) {
        submit(app, demo->commands[next], next >= first_live);
    }
    app->demo_player.arriving = true;
    note_arrival(app);
}

void demo_player_show(App *app, const Demo *demo, size_t slide, bool forwards)
{
    app->demo_player.demo = demo;
    show_slide(app, slide, forwards);
}

void demo_player_begin(App *app, const Demo *demo)
{
    demo_player_show(app, demo, 0, true);
}

bool demo_player_at_text_page(const App *app)
{
    const Demo *demo = app->demo_player.demo;
    return demo && demo->slides[app->demo_player.slide].kind != SLIDE_VIEW;
}

bool demo_player_draw_text_page(App *app, Rect body)
{
    if (!demo_player_at_text_page(app)) {
        return false;
    }
    const Slide *slide = &app->demo_player.demo->slides[app->demo_player.slide];
    Rect last_row = rect_cut_bottom(&body, 1);
    app_picture(app, body, slide->kind == SLIDE_TITLE ? panel_title_page : panel_text_page,
                &(Subject){.caption = slide->caption});
    canvas_hotspot(&app->canvas, body, ACTION_FORWARD, 0);
    canvas_span_right(&app->canvas, &last_row, PLAIN(ROLE_MUTED), "%zu/%zu  → ",
                      app->demo_player.slide + 1, app->demo_player.demo->slide_count);
    return true;
}

bool demo_player_at_last_slide(const App *app)
{
    const Demo *demo = app->demo_player.demo;
    return demo && app->demo_player.slide + 1 == demo->slide_count;
}

// Esc need not undo what the slide itself asks for.
static bool has_more_to_cancel(const App *app)
{
    const Settings *own = &app->demo_player.settings;
    const Settings *settings = &app->settings;
    return app->overlay || app_is_working(app) || app->player.playing ||
           (settings->pane && settings->pane != own->pane) || settings->defect ||
           (settings->given[OPTION_CURSOR] && !own->given[OPTION_CURSOR]) ||
           (settings->given[OPTION_ZOOM] && !own->given[OPTION_ZOOM]);
}

Action demo_player_act(App *app, Action action)
{
    DemoPlayer *demo_player = &app->demo_player;
    if (action == ACTION_ONE_FORWARD || action == ACTION_ONE_BACK) {
        return action == ACTION_ONE_FORWARD ? ACTION_FORWARD : ACTION_BACK;
    }
    if (!demo_player->demo) {
        return action;
    }
    note_arrival(app);
    if (action == ACTION_FORWARD && app->settings.ask && !demo_player->settings.ask) {
        return action;
    }
    if (action == ACTION_FORWARD) {
        show_slide(app, demo_player->slide + 1, true);
    } else if (action == ACTION_BACK) {
        show_slide(app, demo_player->slide - (demo_player->slide > 0 && !has_strayed(app)), false);
    } else if (action == ACTION_CANCEL && !has_more_to_cancel(app)) {
        demo_player->demo = NULL;
        app_say(app, ROLE_TEXT, "You have left the demo. Press d for the gallery.");
    } else {
        return action;
    }
    return ACTION_NONE;
}

// The band is as high as the longest caption, so the pictures keep still from slide to slide.
static int caption_rows(const Demo *demo, int width)
{
    int rows = 1;
    for (size_t i = 0; i < demo->slide_count; i++) {
        const Slide *slide = &demo->slides[i];
        rows = int_max(
            rows, slide->kind == SLIDE_VIEW ? canvas_paragraph_height(slide->caption, width) : 0);
    }
    return rows;
}

void demo_player_draw(App *app, Rect *body)
{
    const DemoPlayer *demo_player = &app->demo_player;
    const Demo *demo = demo_player->demo;
    if (!demo || demo_player_at_text_page(app)) {
        return;
    }
    Canvas *canvas = &app->canvas;
    note_arrival(app);
    const bool strayed = has_strayed(app);
    const char *caption = strayed ? "You have changed the demo. ← puts it back, and → goes on."
                                  : demo->slides[demo_player->slide].caption;
    if (app->settings.present && app->moment) {
        const int rows = int_max(caption_rows(demo, body->width),
                                 caption_presented_rows(app, body->width, caption));
        caption_present(app, rect_cut_bottom(body, int_min(rows, body->height / 2)), caption);
        return;
    }
    const int margin = body->height >= ROOMY_ROWS;
    const int width = int_clamp(body->width - COUNTER_COLUMNS - 1, 1, WIDEST_CAPTION);
    const int rows = caption_rows(demo, width) + 2 * margin;
    Rect band = rect_cut_bottom(body, int_min(rows, body->height / 2));
    canvas_fill(canvas, band, ROLE_SELECTION);
    canvas_hotspot(canvas, band, ACTION_FORWARD, 0);

    band = rect_inset(band, 0, margin);
    Rect counter = rect_cut_left(&band, COUNTER_COLUMNS);
    canvas_hotspot(canvas, counter, ACTION_BACK, 0);
    canvas_line(canvas, &counter, BOLD(ROLE_ACCENT), ALIGN_CENTRE, "%zu/%zu",
                demo_player->slide + 1, demo->slide_count);
    Rect text = rect_cut_left(&band, width);
    const Style style = strayed ? PLAIN(ROLE_TEXT) : BOLD(ROLE_TITLE);
    if (app->moment) {
        caption_write(app, text, style, caption);
    } else {
        canvas_paragraph(canvas, &text, style, "%s", caption);
    }
}
