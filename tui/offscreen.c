#include "tui/offscreen.h"

#include <inttypes.h>
#include <locale.h>
#include <string.h>
#include <time.h>

#include "export/figure_file.h"
#include "export/frames.h"
#include "export/page_style.h"
#include "tui/app/app.h"
#include "tui/app/demo_player.h"
#include "tui/app/opening.h"
#include "tui/app/player.h"
#include "tui/control/dispatch.h"
#include "tui/control/reports.h"
#include "tui/frame/view_page.h"
#include "tui/session.h"

enum { USUAL_FPS = 10, MOST_FRAMES_A_PLAY = 400 };
static const double letters_a_second = 25, shortest_caption_seconds = 2;

typedef struct Offscreen {
    App *app;
    FigureFile *file;
    Progress *progress;
    OffscreenReport *report;
    Error *error;
} Offscreen;

// Waits until every request is done and every job has ended. What the screen would say in red
// fails.
static bool settle(const Offscreen *out)
{
    App *app = out->app;
    while (progress_ok(out->progress, out->error)) {
        reports_take(app);
        dispatch_backlog(app);
        if (*app->message && app->message_role == ROLE_BAD) {
            return error_set(out->error, "%s", app->message);
        }
        if (app->backlog.count == 0 && !app_is_working(app)) {
            jobs_tidy(&app->jobs, app->moment);
            return true;
        }
        jobs_let_work(&app->jobs);
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        jobs_hold(&app->jobs);
    }
    return false;
}

// Composing a view starts its jobs, so it is composed again until it needs none.
static bool add_page(const Offscreen *out, double seconds)
{
    App *app = out->app;
    Scene page = {0};
    bool ready = settle(out);
    for (bool again = true; ready && again;) {
        scene_free(&page);
        app->jobs.changed = false;
        page = app->demo_player.demo ? slide_page(app) : view_page(app);
        ready = settle(out);
        again = app->jobs.changed;
    }
    const bool added = ready && pool_ok(&page.pool, out->error) &&
                       figure_file_add(out->file, &page, seconds, out->error);
    if (added && !*out->report->note.text) {
        page_font_note(&page, &out->report->note);
    }
    out->report->pages += added;
    scene_free(&page);
    return added;
}

static bool go_to(const Offscreen *out, uint64_t step)
{
    player_seek(out->app, (Seek){SEEKING_TO, .step = step});
    return settle(out);
}

static bool add_frames(const Offscreen *out, const Settings *settings)
{
    Frames frames;
    bool added = frames_plan(settings, app_stage(out->app)->moves, &frames, out->error);
    for (uint64_t i = 0; added && i < frames.count; i++) {
        progress_report(out->progress, "Drawing frames", (double)i, (double)frames.count);
        added = go_to(out, frames_step(&frames, i)) &&
                add_page(out, frames_seconds(settings, &frames, i));
    }
    return added;
}

static bool add_view(const Offscreen *out, const Settings *settings)
{
    const bool frames = settings->given[OPTION_FRAMES];
    app_open(out->app, &out->app->settings,
             frames                         ? settings->frames.at[1]
             : settings->given[OPTION_STEP] ? settings->step
                                            : RUN_END);
    if (!settle(out)) {
        return false;
    }
    const char *warning = instance_warning(app_snapshot(out->app)->instance);
    TEXT_FORMAT(out->report->note.text, "%s", warning ? warning : "");
    return frames ? add_frames(out, settings) : add_page(out, 0);
}

// The frames of a `play`, at the demo's speed, but for the last.
static bool add_playing(const Offscreen *out, double fps)
{
    App *app = out->app;
    const Player player = app->player;
    const double speed = player_speed(app);
    app->player.playing = false;
    const uint64_t first = app_stage(app)->moves;
    player_seek(app, (Seek){SEEKING_TO, .step = player.until, .stop = player.stop});
    bool added = settle(out);
    const uint64_t last = app_stage(app)->moves;
    const double moves = last > first ? (double)(last - first) : 0;
    const uint64_t stride = (uint64_t)fmax(ceil(moves / MOST_FRAMES_A_PLAY), fmax(1, speed / fps));
    for (uint64_t step = first; added && step < last; step += stride) {
        added = go_to(out, step) && add_page(out, (double)stride / speed);
    }
    return added && go_to(out, last);
}

static bool add_slides(const Offscreen *out, const Settings *settings, const Demo *demo)
{
    App *app = out->app;
    const bool animated = figure_file_is_animated(settings->output);
    for (size_t i = 0; i < demo->slide_count; i++) {
        progress_report(out->progress, "Drawing slides", (double)i, (double)demo->slide_count);
        demo_player_show(app, demo, i, animated);
        // A slide starts afresh from its `open`, which forgets the title.
        if (settings->given[OPTION_TITLE]) {
            settings_set(&app->settings, "title", settings->title, NULL);
        }
        const double reading = (double)strlen(demo->slides[i].caption) / letters_a_second;
        const double fps = settings->given[OPTION_FPS] ? settings->fps : USUAL_FPS;
        if (!settle(out) || (app->player.playing && !add_playing(out, fps)) ||
            !add_page(out, fmax(shortest_caption_seconds, reading))) {
            const Error cause = *out->error;
            return error_set(out->error, "slide %zu: %s", i + 1, cause.text);
        }
    }
    return true;
}

bool offscreen_export(const Settings *settings, const Demo *demo, Progress *progress,
                      OffscreenReport *report, Error *error)
{
    *report = (OffscreenReport){0};
    // For the widths of the letters in a table's columns.
    (void)setlocale(LC_CTYPE, "");
    Offscreen out = {.progress = progress, .report = report, .error = error};
    out.file = figure_file_open(settings, demo ? "demo" : "export", settings->output,
                                OUTPUT_REPLACE, error);
    out.app = out.file ? session_open(settings, error) : NULL;
    bool written = out.app != NULL;
    if (written) {
        out.app->offscreen = true;
        written = demo ? add_slides(&out, settings, demo) : add_view(&out, settings);
        session_close(out.app);
    }
    return out.file && figure_file_close(out.file, written, error);
}
