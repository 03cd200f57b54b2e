#include "tui/overlays/overlay.h"

enum { PAGE_TURN = 16 };

void overlay_show(App *app, const Overlay *overlay)
{
    app->overlay = app->overlay == overlay ? NULL : overlay;
    app->overlay_row = 0;
    if (app->overlay && app->overlay->open) {
        overlay->open(app);
    }
}

void overlay_paste_page(App *app, Rect area, const Canvas *page, int rows)
{
    const size_t shown = (size_t)int_min(rows, area.height), width = (size_t)page->width;
    const size_t last = (size_t)rows - shown;
    app->overlay_row = app->overlay_row < last ? app->overlay_row : last;
    if (shown > 0) {
        canvas_paste(&app->canvas, area.x, area.y,
                     &(CellGrid){width, shown, page->cells + app->overlay_row * width});
    }
}

void overlay_show_page(App *app, Rect area, const Canvas *page, int rows, const char *title)
{
    const Rect inside = widget_dialog(&app->canvas, area, page->width, rows, title);
    if (inside.width < page->width || rect_empty(inside)) {
        return;
    }
    overlay_paste_page(app, inside, page, rows);
    widget_scrollbar(&app->canvas, (Rect){inside.x + inside.width + 1, inside.y, 1, inside.height},
                     app->overlay_row, (size_t)inside.height, (size_t)rows);
}

bool overlay_scroll(App *app, Action action, Action opener)
{
    size_t *row = &app->overlay_row;
    if (action == opener || action == ACTION_OPEN) {
        app->overlay = NULL;
    } else if (action == ACTION_DOWN || action == ACTION_FORWARD || action == ACTION_PLAY) {
        *row += action == ACTION_DOWN ? 1 : PAGE_TURN;
    } else if (action == ACTION_UP || action == ACTION_BACK) {
        const size_t back = action == ACTION_UP ? 1 : PAGE_TURN;
        *row -= back < *row ? back : *row;
    } else if (action == ACTION_START || action == ACTION_END) {
        *row = action == ACTION_END ? INT16_MAX : 0;
    } else {
        return false;
    }
    return true;
}

bool overlay_select(App *app, Action action, uint64_t argument, size_t count)
{
    if (count == 0 || (action != ACTION_UP && action != ACTION_DOWN && action != ACTION_PICK)) {
        return false;
    }
    const size_t turn = action == ACTION_DOWN ? 1 : count - 1;
    app->overlay_row = (action == ACTION_PICK ? argument : app->overlay_row + turn) % count;
    return true;
}
