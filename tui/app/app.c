#include "tui/app/app.h"

#include "study/options/revise.h"
#include "tui/app/state.h"

static const double unseen_work_seconds = 0.15;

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

void app_saved_state(const App *app, Settings *settings)
{
    *settings = app->moment->settings;
    revise_copy_picture(settings, &app->settings);
    settings->step = app_stage(app)->moves;
    settings->given[OPTION_STEP] = true;
}

bool app_noticed_since(double start)
{
    return progress_clock() - start > unseen_work_seconds;
}

bool app_shows_work(const App *app)
{
    return app->work != WORKER_IDLE && app_noticed_since(app->work_started);
}

const Moment *app_moment(const App *app)
{
    return app->moment;
}
