#include "tui/app/picture.h"

#include "tui/app/findings.h"
#include "tui/app/pixels.h"
#include "tui/app/state.h"

// While presenting, the words in a picture are as large as on a screen of this many rows.
enum { PRESENTED_ROWS = 27 };

static Medium medium_for(const App *app, Rect area)
{
    const Graphics *graphics = &app->pixels.graphics;
    const double rows_of_width = app->canvas.width * 0.3;
    const double magnified = app->settings.present
                                 ? fmax(1, fmin(app->canvas.height, rows_of_width) / PRESENTED_ROWS)
                                 : 1;
    const size_t columns = (size_t)area.width, rows = (size_t)area.height;
    return graphics->kind == GRAPHICS_CELLS
               ? medium_cells(columns, rows)
               : medium_pixels(columns * (size_t)graphics->cell_width,
                               rows * (size_t)graphics->cell_height,
                               round(magnified * graphics->cell_height));
}

void app_picture(App *app, Rect area, FigureFunction *function, const Subject *subject)
{
    if (rect_empty(area) || (app->picture_count == FRAME_PICTURES && !app->printing.page)) {
        return;
    }
    Scene *page = app->printing.page;
    if (page) {
        const Box cell = app->printing.cell;
        const Box box = {cell.x + area.x * cell.width, cell.y + area.y * cell.height,
                         area.width * cell.width, area.height * cell.height};
        figure_show(page, scene_snap(page, box), function, subject);
        return;
    }
    Picture *picture = &app->pictures[app->picture_count++];
    const Medium medium = medium_styled(medium_for(app, area), &app->settings);
    *picture = (Picture){area, app->pane_drawn, scene_make(medium)};
    Scene *scene = &picture->scene;
    figure_show(scene, scene_bounds(scene), function, subject);
    CellGrid grid;
    if (!scene->medium.cells) {
        pixels_reserve(&app->canvas, area);
    } else if (render_cells(scene, app->canvas.style, &scene->pool, &grid)) {
        canvas_paste(&app->canvas, area.x, area.y, &grid);
    }
}

void pictures_clear(App *app)
{
    while (app->picture_count > 0) {
        scene_free(&app->pictures[--app->picture_count].scene);
    }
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
