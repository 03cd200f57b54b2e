#include "tui/control/saving.h"

#include <string.h>
#include <sys/stat.h>

#include "export/figure_file.h"
#include "io/write/write.h"
#include "study/options/options.h"
#include "study/options/revise.h"
#include "tui/app/backlog.h"
#include "tui/app/prompt.h"
#include "tui/app/state.h"
#include "tui/views/views.h"

typedef struct ExportJob {
    Settings settings;
    Subject subject;
    char path[PATH_BYTES];
    OutputMode mode;
    bool written;
} ExportJob;

static void agree(App *app, const char *path)
{
    names_intern(&app->saving.agreed, &app->pool, path, strlen(path));
}

static void replace_after_all(App *app)
{
    agree(app, app->saving.path);
    backlog_retry_after(app, NULL, ACTION_NONE, app->saving.line);
}

static bool may_write(App *app, const char *path, const char *line)
{
    Error error;
    struct stat status;
    if (!settings_check_output(&app->moment->settings, path, &error)) {
        app_say(app, ROLE_BAD, "%s", error.text);
        return false;
    }
    const bool exists = stat(path, &status) == 0;
    // A pipe could block for ever, and the screen is no place for a file.
    if (!*path || strcmp(path, "-") == 0 || (exists && !S_ISREG(status.st_mode))) {
        app_say(app, ROLE_BAD, "'%s' is not the name of an ordinary file", path);
        return false;
    }
    if (exists && status.st_size > 0 && names_find(&app->saving.agreed, path) == NO_VERTEX) {
        TEXT_FORMAT(app->saving.path, "%s", path);
        TEXT_FORMAT(app->saving.line, "%s", line);
        prompt_ask(app, replace_after_all, "%s exists. Replace it?", path);
        return false;
    }
    return true;
}

void saving_write(App *app, const char *path, const char *line)
{
    if (!may_write(app, path, line)) {
        return;
    }
    const Instance *instance = app_snapshot(app)->instance;
    Error error;
    Output *output = output_open(path, OUTPUT_REPLACE, &error);
    if (output) {
        write_answer(output_stream(output), path, &app_stage(app)->answer, &instance->names,
                     &instance->aside);
    }
    if (!output || !output_commit(output, &error)) {
        app_say(app, ROLE_BAD, "%s", error.text);
        return;
    }
    agree(app, path);
    if (app->moment->at_end) {
        app->history.saved = revise_edits_hash(&app->moment->settings);
    }
    app_say(app, ROLE_GOOD, "Wrote %s%s", path,
            app->moment->at_end ? "" : ": the answer so far, as the run has not ended");
}

static bool write_figure(ExportJob *export, Error *error)
{
    export->subject.settings = &export->settings;
    Scene page;
    export->written =
        figure_file_compose(&export->subject, &page, error) &&
        figure_file_write(&export->settings, &page, export->path, export->mode, error);
    scene_free(&page);
    return export->written;
}

static bool write_in_background(Job *job, void *data, Error *error)
{
    progress_report(job_progress(job), "exporting", 0, 1);
    return write_figure(data, error);
}

static const JobKind exporting = {JOB_UNTIL_DROPPED, sizeof(ExportJob), write_in_background, NULL};

static void report(App *app, const ExportJob *export, const char *error)
{
    if (export->written && export->mode == OUTPUT_REPLACE) {
        agree(app, export->path);
    }
    app_say(app, export->written ? ROLE_GOOD : ROLE_BAD, "%s%s", export->written ? "Wrote " : "",
            export->written ? export->path : error);
}

void saving_report(App *app)
{
    Job *job = jobs_find(&app->jobs, &exporting, app->moment);
    if (job && job_state(job) != JOB_WORKING) {
        report(app, job_data(job), job_error(job));
        app_drop_job(app, &exporting);
    }
}

static void find_new_name(ExportJob *export)
{
    struct stat status;
    unsigned number = 0;
    do {
        TEXT_FORMAT(export->path, "planted-%s-%03u.png",
                    options[OPTION_FIGURE].choices[export->settings.figure], ++number);
    } while (lstat(export->path, &status) == 0);
    export->mode = OUTPUT_NEVER_REPLACE;
}

// A view that draws another figure than the one named has no say in it.
static bool choose_figure(App *app, ExportJob *export, const char *figure, Error *error)
{
    Settings *settings = &export->settings;
    app_saved_state(app, settings);
    if (figure && !settings_set(settings, "figure", figure, error)) {
        return false;
    }
    // As `planted export` has it, marks from the diagnosis come only with a defect in focus.
    export->subject = app_subject(app);
    if (!settings->defect) {
        export->subject.viewpoint = viewpoint_from_settings(settings);
    }
    const View *view = views_current(app);
    const bool named = settings->given[OPTION_FIGURE];
    ExportJob own = *export;
    const bool offered = view && view->export &&
                         view->export(app, views_state(app), &own.settings, &own.subject, error);
    if (offered && (!named || own.settings.figure == settings->figure)) {
        *export = own;
    } else if (!named && view && view->export) {
        return false;
    }
    settings->given[OPTION_FIGURE] = true;
    settings_unset(settings, OPTION_VIEW);
    settings_unset(settings, OPTION_PANE);
    if (figures[settings->figure].need == DRAWS_SWEEP && !export->subject.sweep) {
        return error_set(error, "export the phase diagram from the Phase view");
    }
    const char *why = NULL;
    return figures[settings->figure].need != DRAWS_DIAGNOSIS ||
           (export->subject.diagnosis = app_diagnosis(app, &why)) || error_set(error, "%s", why);
}

void saving_export(App *app, const char *path, const char *figure, const char *line)
{
    const Settings *settings = &app->settings;
    const bool diagnosed =
        settings->defect || settings->view == VIEW_EXPLAIN ||
        (figure ? strcmp(figure, "defect") == 0 : settings->figure == FIGURE_DEFECT);
    if (diagnosed && findings_await(app, ACTION_EXPORT, line)) {
        return;
    }
    ExportJob export = {.mode = OUTPUT_REPLACE};
    Error error = {""};
    if (!choose_figure(app, &export, figure, &error) ||
        (path && !figure_file_check(&export.settings, path, &error))) {
        app_say(app, ROLE_BAD, "%s", error.text);
        return;
    }
    if (!path) {
        find_new_name(&export);
    } else if (may_write(app, path, line)) {
        TEXT_FORMAT(export.path, "%s", path);
    } else {
        return;
    }
    // What belongs to another job is safe to read only on this thread.
    const Subject *subject = &export.subject;
    const bool borrows = subject->sweep || subject->diagnosis || subject->viewpoint.focus ||
                         subject->viewpoint.joins;
    if (!borrows && jobs_start(&app->jobs, &exporting, app->moment, &app->settings, &export)) {
        app->awaited = &exporting;
    } else {
        write_figure(&export, &error);
        report(app, &export, error.text);
    }
}
