// The one way by which a scene reaches the screen.
#include "tui/app.h"

void app_picture(App *app, Rect area, FigureFunction *function, const Subject *subject)
{
    if (rect_empty(area) || app->picture_count == FRAME_PICTURES) {
        return;
    }
    Picture *picture = &app->pictures[app->picture_count++];
    *picture = (Picture){area, app->pane_drawn,
                         scene_make(medium_cells((size_t)area.width, (size_t)area.height))};
    Scene *scene = &picture->scene;
    figure_show(scene, scene_bounds(scene), function, subject);
    CellGrid grid;
    if (render_cells(scene, app->canvas.style, &scene->pool, &grid)) {
        canvas_paste(&app->canvas, area.x, area.y, &grid);
    }
}

void pictures_clear(App *app)
{
    while (app->picture_count > 0) {
        scene_free(&app->pictures[--app->picture_count].scene);
    }
}
