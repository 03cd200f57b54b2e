// What views and the other parts ask of the visualiser, and what the worker tells it.
#include "tui/app/app.h"

#include <string.h>

#include "study/options/revise.h"
#include "study/run/algorithms.h"

// Work that ends within this time is waited for, so that keys typed ahead meet its result.
static const double patience_seconds = 0.05;

Canvas *app_canvas(App *app)
{
    return &app->canvas;
}

const Settings *app_settings(const App *app)
{
    return &app->settings;
}

const Snapshot *app_snapshot(const App *app)
{
    return app->moment->snapshot;
}

const Stage *app_stage(const App *app)
{
    return &app->moment->snapshot->stage;
}

bool app_is_working(const App *app)
{
    return app->work != WORKER_IDLE || jobs_working(&app->jobs);
}

bool app_shows_truth(const App *app)
{
    return !app->settings.hide_truth && instance_truth(app_snapshot(app)->instance);
}

Subject app_subject(App *app)
{
    Subject subject = {.settings = &app->settings,
                       .snapshot = app->moment->snapshot,
                       .viewpoint = viewpoint_from_settings(&app->settings),
                       .cache = app->moment->source->cache};
    findings_mark(app, &subject);
    return subject;
}

Job *app_job(App *app, const JobKind *kind, const void *initial)
{
    Job *job = jobs_find(&app->jobs, kind, app->moment);
    return job ? job : jobs_start(&app->jobs, kind, app->moment, &app->settings, initial);
}

void app_drop_job(App *app, const JobKind *kind)
{
    jobs_drop(&app->jobs, kind);
}

void app_say(App *app, Role role, const char *format, ...)
{
    FORMAT_INTO(text, format);
    TEXT_FORMAT(app->message, "%s", text);
    app->message_role = role;
    app->dirty = true;
}

void app_begin_work(App *app, WorkerState work)
{
    if (app->work == WORKER_IDLE) {
        app->work_started = progress_clock();
    }
    app->work = work;
}

void app_seek(App *app, uint64_t step)
{
    backlog_act(app, ACTION_SEEK, step);
}

void app_open(App *app, const Settings *settings, uint64_t step)
{
    Settings next = *settings;
    algorithm_default_for_viewing(&next);
    const bool opened = app->moment || app->work == WORKER_OPENING;
    const Reach reach = opened ? revise_reach(&app->settings, &next) : REACH_INSTANCE;
    if (!opened) {
        app->history.saved = revise_edits_hash(&next);
    } else if (reach > REACH_PICTURE) {
        history_record(app, &next);
    }
    const bool rethreaded = next.threads != app->settings.threads;
    app->settings = next;
    app->dirty = true;
    if (reach > REACH_PICTURE || rethreaded || step != STEP_KEEP) {
        app->player.playing = app->player.playing && step == STEP_KEEP;
        worker_open(app->worker, &next, step);
        app_begin_work(app, WORKER_OPENING);
    }
}

void app_saved_state(const App *app, Settings *settings)
{
    *settings = app->moment->settings;
    revise_copy_picture(settings, &app->settings);
    settings->step = app_stage(app)->moves;
    settings->given[OPTION_STEP] = true;
}

static void keep_old_settings(App *app, const WorkerReport *report)
{
    const bool failed = report->outcome == WORK_FAILED;
    app_say(app, failed ? ROLE_BAD : ROLE_WARNING, "%s",
            failed ? report->error.text : "Cancelled.");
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

// Two notes say how a file was read and fitted. Any more are warnings, which must not be missed.
static void mention_notes(App *app, const Moment *next)
{
    const Instance *instance = next->source->instance;
    const bool same_file =
        app->moment && strcmp(app->moment->settings.file, next->settings.file) == 0;
    if (instance->note_count > 2 && !same_file && !app->demo_player.demo) {
        app_say(app, ROLE_WARNING, "Note: %s. Press i for all the notes on this file.",
                instance->notes[instance->note_count - 1]);
    }
}

void app_take_report(App *app)
{
    saving_report(app);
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
