// The main loop: take the events, let the parts work, draw if anything changed, and sleep.
#include "tui/visualiser.h"

#include <signal.h>
#include <stdlib.h>

#include "tui/app/app.h"
#include "tui/app/demo_player.h"
#include "tui/app/opening.h"
#include "tui/app/pixels.h"
#include "tui/app/player.h"
#include "tui/control/dispatch.h"
#include "tui/control/input.h"
#include "tui/control/reports.h"
#include "tui/frame/frame.h"
#include "tui/overlays/overlays.h"
#include "tui/session.h"
#include "tui/term/spool.h"

static const double longest_input_seconds = 0.05; // a flood of events must not stop the frames
static const double job_frame_seconds = 0.05, progress_frame_seconds = 0.1;

// Returns whether there may be more.
static bool take_events(App *app)
{
    const double deadline = progress_clock() + longest_input_seconds;
    while (!app->quitting) {
        const Event event = tty_next_event();
        if (event.kind == EVENT_NONE) {
            return false;
        }
        input_handle(app, &event);
        reports_take(app);
        dispatch_backlog(app);
        if (progress_clock() > deadline) {
            break;
        }
    }
    return true;
}

// The seconds until a frame should be drawn, though nothing was asked for.
static double until_next_frame(App *app, double drawn)
{
    const bool working = app_is_working(app);
    const double interval = app->jobs.changed ? job_frame_seconds
                            : working         ? progress_frame_seconds
                                              : INFINITY;
    return drawn + interval - progress_clock();
}

static void loop(App *app)
{
    double drawn = progress_clock();
    while (!app->quitting) {
        const bool more = take_events(app);
        reports_take(app);
        dispatch_backlog(app);
        const double next_move = progress_clock() + player_tick(app);
        reports_take(app);
        if (app->quitting) {
            break;
        }
        if (app->moment) {
            jobs_tidy(&app->jobs, app->moment);
        }
        // An instance that opens in a moment gets no empty frame first.
        const bool brief = !app->moment && app->work != WORKER_IDLE && !app_shows_work(app);
        if ((app->dirty && !brief) || until_next_frame(app, drawn) <= 0) {
            frame_compose(app);
            pixels_show(app);
            drawn = progress_clock();
            app->dirty = false;
        }
        const double sleep = fmin(next_move - progress_clock(), until_next_frame(app, drawn));
        jobs_let_work(&app->jobs);
        tty_wait(more ? 0 : sleep);
        jobs_hold(&app->jobs);
    }
}

static void run(App *app, bool presenting, const Demo *demo)
{
    spool_close_keyboard();
    const Settings *settings = &app->settings;
    if (demo) {
        demo_player_begin(app, demo);
    } else {
        app_open(app, settings, presenting ? 0 : opening_first_step(settings));
        overlay_show(app, presenting ? &overlay_gallery : NULL);
    }
    loop(app);

    // The terminal comes back first, as the threads may take a moment to end.
    tty_close();
    if (app->signal) {
        (void)raise(app->signal);
    }
    if (app->command_line && !app->signal) {
        (void)fprintf(stderr, "%s\n", app->command_line);
    }
}

static bool visualise(const Settings *settings, bool presenting, const Demo *demo, Error *error)
{
    App *app = tty_check(error) ? session_open(settings, error) : NULL;
    if (!app) {
        return false;
    }
    bool opened = tty_open(error);
    if (opened) {
        run(app, presenting, demo);
        opened = !*app->failure.text || error_set(error, "%s", app->failure.text);
    }
    session_close(app);
    return opened;
}

bool visualiser_run(const Settings *settings, Error *error)
{
    return visualise(settings, false, NULL, error);
}

bool visualiser_present(const Settings *settings, const Demo *demo, Error *error)
{
    return visualise(settings, true, demo, error);
}
