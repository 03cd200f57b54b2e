#include "tui/app/findings.h"

#include "study/explain/diagnosis.h"
#include "tui/app/app.h"
#include "tui/app/backlog.h"
#include "tui/app/player.h"
#include "tui/app/state.h"

static bool diagnose(Job *job, void *data, Error *error)
{
    Diagnosis **diagnosis = data;
    const Settings *settings = job_settings(job);
    *diagnosis = diagnosis_make(job_snapshot(job), settings, job_progress(job), error);
    return *diagnosis && diagnosis_trace(*diagnosis, NULL, settings, job_progress(job), error);
}

static void release(void *data)
{
    diagnosis_free(*(Diagnosis **)data);
}

static const JobKind diagnosing = {JOB_PER_STEP, sizeof(Diagnosis *), diagnose, release};

static Job *current_job(App *app)
{
    Job *job = jobs_find(&app->jobs, &diagnosing, app->moment);
    if (job && job_settings(job)->hide_truth != app->settings.hide_truth) {
        app_drop_job(app, &diagnosing);
    }
    return app_job(app, &diagnosing, NULL);
}

const Diagnosis *app_diagnosis(App *app, const char **why)
{
    // A run that is on its way would outdate each diagnosis before it was made.
    if (app->player.playing || (app->work != WORKER_IDLE && app_shows_work(app))) {
        *why = "The diagnosis comes when the run pauses.";
        return NULL;
    }
    // Stepping quickly through a large run must not pile up threads.
    const bool crowded = !jobs_find(&app->jobs, &diagnosing, app->moment) &&
                         jobs_winding_down(&app->jobs, &diagnosing);
    Job *job = crowded ? NULL : current_job(app);
    const JobState state = job ? job_state(job) : crowded ? JOB_WORKING : JOB_CANCELLED;
    *why = state == JOB_WORKING  ? "Working out what happened…"
           : state == JOB_FAILED ? job_error(job)
                                 : "The diagnosis was cancelled. Press w to make it again.";
    return state == JOB_DONE ? *(Diagnosis **)job_data(job) : NULL;
}

void findings_mark(App *app, Subject *subject)
{
    const Stage *stage = app_stage(app);
    const bool weak_joins =
        !app_shows_truth(app) && stage->status == RUN_DONE && stage->answer.kind == ANSWER_ORDER;
    const char *why = NULL;
    const Diagnosis *diagnosis =
        app->settings.defect || weak_joins ? app_diagnosis(app, &why) : NULL;
    if (diagnosis) {
        const Marks marks = diagnosis_marks(diagnosis, app->settings.defect);
        subject->viewpoint.focus = marks.focus;
        subject->viewpoint.focus_count = marks.focus_count;
        subject->viewpoint.joins = marks.joins;
        subject->viewpoint.join_count = marks.join_count;
    }
}

bool findings_describe(App *app, char *text, size_t size)
{
    const char *why = NULL;
    const uint64_t defect = app->settings.defect;
    const Diagnosis *diagnosis = defect ? app_diagnosis(app, &why) : NULL;
    if (!diagnosis || defect > diagnosis_count(diagnosis)) {
        return false;
    }
    diagnosis_describe(diagnosis, defect - 1, text, size);
    return true;
}

bool findings_await(App *app, Action action, const char *line)
{
    app->player.playing = false;
    Job *job = current_job(app);
    if (job && job_state(job) != JOB_DONE && progress_cancelled(job_progress(job))) {
        app_drop_job(app, &diagnosing);
        job = current_job(app);
    }
    const bool waits = job && job_state(job) == JOB_WORKING;
    if (waits) {
        backlog_retry_after(app, &diagnosing, action, line);
    }
    return waits;
}

static void walk_defects(App *app, Action action)
{
    if (findings_await(app, action, NULL)) {
        return;
    }
    const char *why = NULL;
    const Diagnosis *diagnosis = app_diagnosis(app, &why);
    const size_t count = diagnosis ? diagnosis_count(diagnosis) : 0;
    if (count == 0) {
        app_say(app, diagnosis ? ROLE_GOOD : ROLE_BAD, "%s",
                !diagnosis             ? why
                : app_shows_truth(app) ? "This answer has no defect."
                                       : "This answer has no weak place to show.");
        return;
    }
    const size_t current = app->settings.defect <= count ? app->settings.defect : 0;
    const size_t previous = (current + count - (current ? 2 : 1)) % count;
    diagnosis_focus(diagnosis, action == ACTION_NEXT_WRONG ? current % count : previous,
                    &app->settings);
}

void findings_walk(App *app, Action action, uint64_t argument)
{
    (void)argument;
    app->player.playing = false;
    // From the end of a run, going back leads to its wrong moves, unless a defect is in focus.
    const bool at_defects = app->moment->at_end && (action == ACTION_NEXT_WRONG ||
                                                    app->settings.defect || !app_shows_truth(app));
    if (at_defects || (app->settings.view == VIEW_EXPLAIN && app_stage(app)->status != RUN_GOING)) {
        walk_defects(app, action);
    } else if (app_shows_truth(app)) {
        player_seek(app, (Seek){SEEKING_WRONG, .distance = action == ACTION_NEXT_WRONG ? 1 : -1});
    } else {
        app_say(app, ROLE_WARNING,
                "No move can be judged without the truth. Press End, then w for the weak places.");
    }
}
