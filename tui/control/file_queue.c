#include "tui/control/file_queue.h"

#include <string.h>

#include "export/figure_file.h"
#include "export/page_style.h"
#include "io/write/write.h"
#include "study/options/revise.h"
#include "tui/app/app.h"
#include "tui/app/state.h"
#include "tui/term/signals.h"
#include "tui/worker/threads.h"

struct QueuedFile {
    QueuedFile *next;
    Pool pool; // holds this too
    FileRequest request;
    Moment *moment;
    pthread_t thread;
    bool threaded, written;
    atomic_bool done;
    Error error, note;
};

// A list of names alone would lose such edits.
static bool has_edited_pieces(const Moment *moment)
{
    const Settings *settings = &moment->settings;
    bool edited = false;
    for (size_t i = 0; i < settings->change_count; i++) {
        const ChangeKind kind = settings->changes[i].kind;
        edited = edited || kind == CHANGE_CUT || kind == CHANGE_JOIN || kind == CHANGE_ASIDE;
    }
    const Stage *stage = &moment->snapshot->stage;
    return edited && stage->status == RUN_DONE && stage->answer.kind == ANSWER_ORDER &&
           !answer_is_whole(&stage->answer);
}

static bool write_answer_file(QueuedFile *file)
{
    const char *path = file->request.path;
    const Snapshot *snapshot = file->moment->snapshot;
    if (!figure_file_check_text(path, ":export draws one", &file->error)) {
        return false;
    }
    Output *output = output_open(path, file->request.mode, &file->error);
    const bool pieces = has_edited_pieces(file->moment);
    if (output) {
        (pieces ? write_pieces : write_answer)(output_stream(output), path, &snapshot->stage.answer,
                                               &snapshot->instance->names,
                                               &snapshot->instance->aside);
    }
    if (!file->moment->at_end) {
        error_set(&file->note, "the answer so far, as the run has not ended");
    } else if (pieces) {
        error_set(&file->note, "each name with its piece, to keep the cuts");
    }
    return output && output_commit(output, &file->error);
}

static bool write_figure_file(QueuedFile *file)
{
    FileRequest *request = &file->request;
    const bool drawn = request->content == CONTENT_PAGE
                           ? pool_ok(&request->page.pool, &file->error)
                           : figure_file_compose(&request->subject, &request->page, &file->error);
    page_font_note(&request->page, &file->note);
    return drawn && figure_file_write(&request->settings, &request->page, request->path,
                                      request->mode, &file->error);
}

static void *write_file(void *context)
{
    QueuedFile *file = context;
    threads_follow_settings(&file->moment->settings);
    const bool answer = file->request.content == CONTENT_ANSWER;
    file->written = answer ? write_answer_file(file) : write_figure_file(file);
    file->done = true;
    signals_wake();
    return NULL;
}

static void start(QueuedFile *file)
{
    file->threaded = threads_start(&file->thread, write_file, file) == 0;
    if (!file->threaded) {
        write_file(file);
    }
}

void file_queue_add(App *app, FileRequest *request)
{
    Pool pool = {0};
    QueuedFile *file = POOL_ARRAY(&pool, 1, QueuedFile);
    Viewpoint *viewpoint = &request->subject.viewpoint;
    if (viewpoint->focus) {
        viewpoint->focus =
            pool_copy(&pool, viewpoint->focus, viewpoint->focus_count, sizeof *viewpoint->focus);
    }
    if (viewpoint->joins) {
        viewpoint->joins =
            pool_copy(&pool, viewpoint->joins, viewpoint->join_count, sizeof *viewpoint->joins);
    }
    if (!file || pool.failed) {
        app_say(app, ROLE_BAD, "out of memory: %s was not written", request->path);
        pool_free(&pool);
        scene_free(&request->page);
        return;
    }
    file->pool = pool;
    file->request = *request;
    file->request.subject.settings = &file->request.settings;
    file->moment = moment_hold(app->moment);
    QueuedFile **last = &app->saving.queue;
    while (*last) {
        last = &(*last)->next;
    }
    *last = file;
    app_say(app, ROLE_TEXT, "Writing %s…", request->path);
    if (app->saving.queue == file) {
        start(file);
    }
}

bool file_queue_holds(const App *app, const char *path)
{
    const QueuedFile *file = app->saving.queue;
    while (file && strcmp(file->request.path, path) != 0) {
        file = file->next;
    }
    return file != NULL;
}

static void remove_first(App *app)
{
    QueuedFile *file = app->saving.queue;
    app->saving.queue = file->next;
    if (file->threaded) {
        pthread_join(file->thread, NULL);
    }
    scene_free(&file->request.page);
    moment_release(file->moment);
    Pool pool = file->pool;
    pool_free(&pool);
}

static void report(App *app, const QueuedFile *file)
{
    const FileRequest *request = &file->request;
    if (!file->written) {
        app_say(app, ROLE_BAD, "%s", file->error.text);
        return;
    }
    if (request->mode == OUTPUT_REPLACE) {
        names_intern(&app->saving.agreed, &app->pool, request->path, strlen(request->path));
    }
    if (request->content == CONTENT_ANSWER && file->moment->at_end) {
        app->history.saved = revise_edits_hash(&file->moment->settings);
    }
    // Good news does not hide bad.
    if (!*app->message || app->message_role != ROLE_BAD) {
        app_say(app, ROLE_GOOD, "Wrote %s%s%s", request->path, *file->note.text ? ": " : "",
                file->note.text);
    }
    app->dirty = true;
}

void file_queue_report(App *app)
{
    while (app->saving.queue && app->saving.queue->done) {
        report(app, app->saving.queue);
        remove_first(app);
        if (app->saving.queue) {
            start(app->saving.queue);
        }
    }
}

void file_queue_close(App *app)
{
    while (app->saving.queue) {
        remove_first(app);
    }
}
