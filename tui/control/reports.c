#include "tui/control/reports.h"

#include <string.h>

#include "study/options/revise.h"
#include "study/run/algorithms.h"
#include "tui/app/app.h"
#include "tui/app/backlog.h"
#include "tui/app/hand_edits.h"
#include "tui/app/history.h"
#include "tui/app/player.h"
#include "tui/app/state.h"
#include "tui/control/file_queue.h"

// Work that ends within this time is waited for, so that keys typed ahead meet its result.
static const double patience_seconds = 0.05;

static void keep_old_settings(App *app, const WorkerReport *report)
{
    const bool failed = report->outcome == WORK_FAILED;
    const bool quoted = *report->error.text && (failed || algorithm_named(&app->settings)->outside);
    app_say(app, failed ? ROLE_BAD : ROLE_WARNING, "%s",
            quoted ? report->error.text : "Cancelled.");
    backlog_clear(app);
    if (app->moment) {
        const Settings wanted = app->settings;
        app->settings = app->moment->settings;
        revise_copy_picture(&app->settings, &wanted);
    } else if (failed && !app->started) {
        app->failure = report->error;
        app->quitting = true;
    }
}

static void take_outcome(App *app, const WorkerReport *report)
{
    const bool refused = report->outcome == WORK_FAILED || report->outcome == WORK_CANCELLED;
    if (refused) {
        keep_old_settings(app, report);
    } else if (report->outcome == WORK_BREAK) {
        player_report_break(app);
    } else if (report->outcome == WORK_NO_WRONG) {
        app_say(app, ROLE_GOOD, "There is no wrong move that way.");
    } else if (report->outcome == WORK_CUT_SHORT) {
        app_say(app, ROLE_WARNING, "The search was cancelled. This is its best answer so far.");
    }
    const bool edited = !refused && app->history.proposed && !app->history.undoing;
    history_settle(app, !refused);
    if (edited) {
        hand_edits_check_choice(app);
    }
    app->started = true;
}

// A warning about a file must not be missed.
static void mention_notes(App *app, const Moment *next)
{
    const char *warning = instance_warning(next->source->instance);
    const bool same_file = app->moment && !app->moment->source->instance->lender &&
                           strcmp(app->moment->settings.file, next->settings.file) == 0;
    if (warning && !same_file && !app->demo_player.demo) {
        app_say(app, ROLE_WARNING, "Note: %s. Press i for all the notes on this file.", warning);
    }
}

void reports_take(App *app)
{
    file_queue_report(app);
    if (app->work == WORKER_IDLE) {
        return;
    }
    const WorkerReport report = worker_collect(app->worker, app->work_started + patience_seconds);
    if (report.moment) {
        mention_notes(app, report.moment);
        moment_release(app->moment);
        app->moment = report.moment;
    }
    app->work = report.state;
    app->dirty = app->dirty || report.moment || report.state == WORKER_IDLE;
    if (report.state == WORKER_IDLE) {
        take_outcome(app, &report);
    }
}
