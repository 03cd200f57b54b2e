#include "tui/session.h"

#include <stdlib.h>

#include "tui/app/picture.h"
#include "tui/control/file_queue.h"
#include "tui/term/spool.h"

App *session_open(const Settings *settings, Error *error)
{
    App *app = calloc(1, sizeof *app);
    if (!app) {
        error_out_of_memory(error);
        return NULL;
    }
    app->settings = *settings;
    app->worker = spool_inputs(&app->settings, error) ? worker_start(error) : NULL;
    if (!app->worker) {
        free(app);
        return NULL;
    }
    jobs_open(&app->jobs);
    return app;
}

void session_close(App *app)
{
    worker_cancel(app->worker);
    file_queue_close(app);
    jobs_close(&app->jobs);
    pictures_clear(app);
    canvas_free(&app->canvas);
    printer_forget(&app->printer);
    moment_release(app->moment);
    demo_catalogue_close(&app->demo_player.catalogue);
    worker_stop(app->worker);
    pool_free(&app->pool);
    free(app);
}
