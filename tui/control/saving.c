#include "tui/control/saving.h"

#include <string.h>
#include <sys/stat.h>

#include "export/figure_file.h"
#include "study/options/options.h"
#include "tui/app/backlog.h"
#include "tui/app/prompt.h"
#include "tui/app/state.h"
#include "tui/control/file_queue.h"
#include "tui/frame/view_page.h"
#include "tui/views/views.h"

static void replace_after_all(App *app)
{
    names_intern(&app->saving.agreed, &app->pool, app->saving.path, strlen(app->saving.path));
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
    if (may_write(app, path, line)) {
        FileRequest request = {.content = CONTENT_ANSWER, .mode = OUTPUT_REPLACE};
        TEXT_FORMAT(request.path, "%s", path);
        file_queue_add(app, &request);
    }
}

static void find_new_name(const App *app, FileRequest *request)
{
    const char *name = request->content == CONTENT_PAGE
                           ? options[OPTION_VIEW].choices[request->settings.view]
                           : options[OPTION_FIGURE].choices[request->settings.figure];
    struct stat status;
    unsigned number = 0;
    do {
        TEXT_FORMAT(request->path, "planted-%s-%03u.png", name, ++number);
    } while (lstat(request->path, &status) == 0 || file_queue_holds(app, request->path));
    request->mode = OUTPUT_NEVER_REPLACE;
}

// A view that draws another figure than the one named has no say in it.
static bool choose_figure(App *app, const View *view, FileRequest *request, Error *error)
{
    Settings *settings = &request->settings;
    // As `planted export` has it, marks from the diagnosis come only with a defect in focus.
    request->subject = app_subject(app);
    if (!settings->defect) {
        request->subject.viewpoint = viewpoint_from_settings(settings);
    }
    const bool named = settings->given[OPTION_FIGURE];
    FileRequest own = *request;
    const bool offered =
        view->export && view->export(app, views_state(app), &own.settings, &own.subject, error);
    if (offered && (!named || own.settings.figure == settings->figure)) {
        *request = own;
    } else if (!named) {
        return false;
    }
    settings->given[OPTION_FIGURE] = true;
    settings_unset(settings, OPTION_VIEW);
    settings_unset(settings, OPTION_PANE);
    if (figures[settings->figure].need == DRAWS_SWEEP && !request->subject.sweep) {
        return error_set(error, "export the phase diagram from the Phase view");
    }
    const char *why = NULL;
    return figures[settings->figure].need != DRAWS_DIAGNOSIS ||
           (request->subject.diagnosis = app_diagnosis(app, &why)) || error_set(error, "%s", why);
}

static bool choose_content(App *app, FileRequest *request, const char *figure, Error *error)
{
    Settings *settings = &request->settings;
    const View *view = views_current(app);
    app_saved_state(app, settings);
    if (!view || (figure && !settings_set(settings, "figure", figure, error))) {
        return view ? false : error_out_of_memory(error);
    }
    const bool is_figure = settings->given[OPTION_FIGURE] || (view->export && !settings->pane);
    request->content = is_figure ? CONTENT_FIGURE : CONTENT_PAGE;
    settings->given[OPTION_VIEW] = true;
    return !is_figure || choose_figure(app, view, request, error);
}

// What a view or a job holds is safe to read only on this thread, so it is drawn now.
static bool draw_borrowed(App *app, FileRequest *request, Error *error)
{
    if (request->content == CONTENT_PAGE) {
        request->page = view_page(app);
    } else if (request->subject.sweep || request->subject.diagnosis) {
        request->content = CONTENT_PAGE;
        request->subject.settings = &request->settings;
        return figure_file_compose(&request->subject, &request->page, error);
    }
    return true;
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
    FileRequest request = {.mode = OUTPUT_REPLACE};
    Error error = {""};
    bool sound = choose_content(app, &request, figure, &error);
    if (!path) {
        find_new_name(app, &request);
    } else {
        TEXT_FORMAT(request.path, "%s", path);
    }
    sound = sound && figure_file_check(&request.settings, request.path, &error);
    if (sound && path && !may_write(app, path, line)) {
        return;
    }
    if (sound && draw_borrowed(app, &request, &error)) {
        file_queue_add(app, &request);
    } else {
        scene_free(&request.page);
        app_say(app, ROLE_BAD, "%s", error.text);
    }
}
