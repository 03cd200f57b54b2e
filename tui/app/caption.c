#include "tui/app/caption.h"

#include <string.h>

#include "figure/subject/sentence.h"
#include "tui/app/app.h"
#include "tui/app/picture.h"
#include "tui/app/state.h"

Rect caption_write(App *app, Rect area, Style style, const char *text)
{
    const Subject subject = app_subject(app);
    Rect line = {0};
    for (const char *at = text; *at && !rect_empty(area); at += strspn(at, " ")) {
        const char *end = area.height == 1 ? at + strlen(at) : text_line_end(at, area.width);
        line = rect_cut_top(&area, 1);
        while (at < end) {
            const TextRun run = sentence_run(&subject, text, at);
            const int length = int_min((int)run.length, (int)(end - at));
            canvas_span(&app->canvas, &line, run.is_vertex ? BOLD(run.ink) : style, "%.*s", length,
                        at);
            at += length;
        }
    }
    return line;
}

int caption_presented_rows(const App *app, int width, const char *text)
{
    const int rows = int_max(2, canvas_paragraph_height(text, width));
    return app->pixels.graphics.kind == GRAPHICS_CELLS ? rows
                                                       : int_max(rows + 1, app->canvas.height / 6);
}

static bool draw_caption(Scene *scene, Box box, const Subject *subject, Error *error)
{
    scene_fill(scene, box, (Pen){.ink = ROLE_SURFACE});
    const double margin = scene->medium.cells ? 0 : 0.08 * box.height;
    sentence_fill(scene, box_inset(box, 4 * margin, margin),
                  (float)(0.4 * box.height / scene->medium.line), subject, subject->caption);
    return pool_ok(&scene->pool, error);
}

void caption_present(App *app, Rect area, const char *text)
{
    Subject subject = app_subject(app);
    subject.caption = text;
    app_picture(app, area, draw_caption, &subject);
}
