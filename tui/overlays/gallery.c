// The menu of demos.
#include <string.h>

#include "tui/app/app.h"
#include "tui/app/demo_player.h"
#include "tui/overlays/overlays.h"

enum { GALLERY_WIDTH = 74, ABOUT_ROWS = 2 };

// The row of the demo that is playing, or the count of rows.
static size_t playing_row(const DemoPlayer *demo_player)
{
    size_t row = 0;
    while (row < demo_player->catalogue.count &&
           (!demo_player->demo ||
            strcmp(demo_player->catalogue.at[row].demo->title, demo_player->demo->title) != 0)) {
        row++;
    }
    return row;
}

static void open(App *app)
{
    DemoCatalogue *catalogue = &app->demo_player.catalogue;
    Error error;
    if (catalogue->count == 0 && !demo_catalogue_open(catalogue, &error)) {
        demo_catalogue_close(catalogue);
        app->overlay = NULL;
        app_say(app, ROLE_BAD, "%s", error.text);
        return;
    }
    app->overlay_row = playing_row(&app->demo_player) % catalogue->count;
}

void gallery_offer_next(App *app)
{
    overlay_show(app, &overlay_gallery);
    const size_t row = playing_row(&app->demo_player);
    if (row + 1 < app->demo_player.catalogue.count) {
        app->overlay_row = row + 1;
    } else if (app->overlay) {
        app->overlay = NULL;
        app_say(app, ROLE_TEXT, "The end. Esc leaves the demo, and d opens the gallery.");
    }
}

static void fill(const void *data, size_t row, TableCell *cells)
{
    const CatalogueEntry *entry = (const CatalogueEntry *)data + row;
    const char *topic = entry->demo->topic;
    const bool same = row > 0 && strcmp(topic, entry[-1].demo->topic) == 0;
    TEXT_FORMAT(cells[0].text, " %s", same ? "" : topic);
    TEXT_FORMAT(cells[1].text, "%s", entry->name);
    TEXT_FORMAT(cells[2].text, "%s", entry->demo->title);
    cells[0].style = PLAIN(ROLE_MUTED);
    cells[1].style = BOLD(ROLE_ACCENT);
}

static void draw(App *app, Rect area)
{
    const DemoCatalogue *catalogue = &app->demo_player.catalogue;
    Canvas *canvas = &app->canvas;
    Rect inside =
        widget_dialog(canvas, area, GALLERY_WIDTH, (int)catalogue->count + 1 + ABOUT_ROWS, "Demos");
    Rect about = rect_cut_bottom(&inside, inside.height > 3 * ABOUT_ROWS ? ABOUT_ROWS : 0);
    const Rect rule = rect_cut_bottom(&inside, inside.height > (int)catalogue->count);
    widget_table(canvas, &inside,
                 &(TableWidget){.column_count = 3,
                                .columns = {{.least = 13}, {.least = 12}},
                                .row_count = catalogue->count,
                                .selected = app->overlay_row,
                                .click = ACTION_PICK,
                                .fill = fill,
                                .data = catalogue->at});
    canvas_repeat(canvas, rule, PLAIN(ROLE_GRID), U'─');
    about = rect_inset(about, 1, 0);
    canvas_paragraph(canvas, &about, PLAIN(ROLE_MUTED), "%s",
                     catalogue->at[app->overlay_row].demo->about);
}

// A clicker has only two keys: forward starts the demo, and back closes the gallery.
static bool act(App *app, Action action, uint64_t argument)
{
    const DemoCatalogue *catalogue = &app->demo_player.catalogue;
    const bool moved = overlay_select(app, action, argument, catalogue->count);
    if (action == ACTION_START || action == ACTION_END) {
        app->overlay_row = action == ACTION_END ? catalogue->count - 1 : 0;
    } else if (action == ACTION_BACK || action == ACTION_GALLERY) {
        app->overlay = NULL;
    } else if (action == ACTION_OPEN || action == ACTION_PICK || action == ACTION_FORWARD) {
        app->overlay = NULL;
        demo_player_begin(app, catalogue->at[app->overlay_row].demo);
    } else {
        return moved;
    }
    return true;
}

const Overlay overlay_gallery = {
    .hints = {{ACTION_DOWN, "choose"}, {ACTION_OPEN, "play it"}, {ACTION_CANCEL, "close"}},
    .open = open,
    .draw = draw,
    .act = act,
};
