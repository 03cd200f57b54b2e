#include "tui/app/pixels.h"

#include <libdeflate.h>
#include <string.h>

#include "render/paint.h"
#include "render/protocols.h"
#include "tui/app/state.h"

enum {
    FEWEST_ROWS = 8,           // a sixel picture that reaches the last row scrolls the screen
    MOST_PIXELS = 40 << 20,    // a screen larger than 8K is a mistaken size
    LONGEST_SIXEL_SIDE = 1000, // xterm cuts off more
    SIXELS_REMEMBERED = 14,    // xterm can redraw only its latest 16
};

// A blank that no text gives.
static const Cell reserved = {.code = ' ', .bold = true};

CellStyle pixels_begin(App *app, int width, int height)
{
    Graphics *graphics = &app->pixels.graphics;
    CellStyle style = tty_style();
    *graphics = probe_graphics(app->settings.graphics, style.depth != COLOURS_NONE);
    const double area = (double)width * height * graphics->cell_width * graphics->cell_height;
    if (height < FEWEST_ROWS || area > MOST_PIXELS) {
        graphics->kind = GRAPHICS_CELLS;
    }
    // Such a terminal has all colours, whatever its name, and the cells must match the pictures.
    style.depth = graphics->kind == GRAPHICS_CELLS ? style.depth : COLOURS_TRUE;
    return style;
}

void pixels_reserve(Canvas *canvas, Rect area)
{
    canvas_fill(canvas, area, reserved.background);
    canvas_repeat(canvas, area, BOLD(reserved.foreground), reserved.code);
}

static bool is_reserved(const Canvas *canvas, int x, int y)
{
    if (!rect_holds((Rect){0, 0, canvas->width, canvas->height}, x, y)) {
        return false;
    }
    const Cell *cell = &canvas->cells[y * canvas->width + x];
    return cell->code == reserved.code && cell->foreground == reserved.foreground &&
           cell->background == reserved.background && cell->bold;
}

// A run of cells extends the tile that ends just above it, or starts another.
static void add_run(PixelTiles *tiling, size_t picture, Rect run, int most_rows)
{
    for (Tile *tile = tiling->at; tile < tiling->at + tiling->count; tile++) {
        Rect *rect = &tile->rect;
        if (tile->picture == picture && rect->x == run.x && rect->width == run.width &&
            rect->y + rect->height == run.y && rect->height < most_rows) {
            rect->height++;
            return;
        }
    }
    if (tiling->count < PIXEL_TILES) {
        tiling->at[tiling->count++] = (Tile){run, picture, 0, 0};
    }
}

static void add_tiles(PixelTiles *tiling, const Canvas *canvas, size_t picture, Rect area)
{
    const Graphics *graphics = &tiling->graphics;
    const bool sixel = graphics->kind == GRAPHICS_SIXEL;
    const int most_columns = sixel ? LONGEST_SIXEL_SIDE / graphics->cell_width : area.width;
    const int most_rows = sixel ? LONGEST_SIXEL_SIDE / graphics->cell_height : area.height;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width;) {
            const int room = int_min(most_columns, area.x + area.width - x);
            Rect run = {x, y, 0, 1};
            while (run.width < room && is_reserved(canvas, x + run.width, y)) {
                run.width++;
            }
            if (run.width > 0) {
                add_run(tiling, picture, run, most_rows);
            }
            x += int_max(1, run.width);
        }
    }
}

static bool lie_alike(const PixelTiles *a, const PixelTiles *b)
{
    bool alike = a->count == b->count &&
                 (a->count == 0 || memcmp(&a->graphics, &b->graphics, sizeof a->graphics) == 0);
    for (size_t i = 0; alike && i < a->count; i++) {
        alike = memcmp(&a->at[i].rect, &b->at[i].rect, sizeof(Rect)) == 0;
    }
    return alike;
}

// Text does not rub out sixels on every terminal, but clearing the screen does.
static void wipe(App *app)
{
    const PixelTiles *shown = &app->pixels.shown;
    if (shown->count > 0 && shown->graphics.kind == GRAPHICS_KITTY) {
        (void)fputs(KITTY_DELETE_ALL, stdout);
    } else if (shown->count > 0) {
        const uint32_t rgb = palette_rgb(app->settings.theme, ROLE_BACKGROUND);
        (void)printf("\033[48;2;%u;%u;%um\033[2J\033[m", rgb >> 16, rgb >> 8 & 255, rgb & 255);
        printer_forget(&app->printer);
    }
}

// A part is copied to just after the whole.
static Raster cut_out(const Raster *whole, Rect area, Rect rect)
{
    if (rect.width == area.width && rect.height == area.height) {
        return *whole;
    }
    const size_t across = whole->width / (size_t)area.width;
    const size_t down = whole->height / (size_t)area.height;
    const Raster part = {across * (size_t)rect.width, down * (size_t)rect.height,
                         whole->pixels + whole->width * whole->height};
    const uint32_t *corner = whole->pixels + down * (size_t)(rect.y - area.y) * whole->width +
                             across * (size_t)(rect.x - area.x);
    for (size_t y = 0; y < part.height; y++) {
        memcpy(part.pixels + y * part.width, corner + y * whole->width,
               part.width * sizeof *corner);
    }
    return part;
}

static bool paint(App *app, const Scene *scene, Raster *raster)
{
    Pixels *pixels = &app->pixels;
    *raster = (Raster){(size_t)scene->medium.width, (size_t)scene->medium.height, NULL};
    if (POOL_RESERVE(&app->pool, pixels->memory, pixels->capacity,
                     2 * raster->width * raster->height)) {
        raster->pixels = pixels->memory;
    }
    return raster->pixels && paint_raster(scene, app->settings.theme, raster, NULL);
}

static void send_tile(Pixels *pixels, Tile *tile, const Raster *raster)
{
    const bool sixel = pixels->graphics.kind == GRAPHICS_SIXEL;
    const uint32_t checksum = libdeflate_crc32(
        0, raster->pixels, raster->width * raster->height * sizeof *raster->pixels);
    const uint32_t old = tile->number;
    const bool stale = sixel && pixels->shown.count <= SIXELS_REMEMBERED &&
                       pixels->sent - old >= SIXELS_REMEMBERED;
    if (old && checksum == tile->checksum && !stale) {
        return;
    }
    const Rect rect = tile->rect;
    (void)printf("\033[%d;%dH", rect.y + 1, rect.x + 1);
    // Konsole never frees an image's id, so each tile has two, which it uses in turn.
    const uint32_t first_id = 2 * (uint32_t)(tile - pixels->shown.at) + 2;
    const uint32_t number = sixel ? ++pixels->sent : first_id + (old == first_id);
    const bool sent = sixel ? sixel_write(stdout, raster, (size_t)pixels->graphics.colours)
                            : kitty_write(stdout, raster, number, rect.width, rect.height);
    // The old one goes last, so that nothing flickers.
    if (old && !sixel) {
        kitty_delete(stdout, old);
    }
    tile->number = sent ? number : 0;
    tile->checksum = checksum;
}

static void send_picture(App *app, size_t index)
{
    Picture *picture = &app->pictures[index];
    Scene *scene = &picture->scene;
    // Behind a dialog it fades, as the cells do.
    if (app->overlay && !app->overlay->dock) {
        scene_clip(scene, scene_bounds(scene));
        scene_fill(scene, scene_bounds(scene), (Pen){ROLE_BACKGROUND, .fade = 0.3F});
    }
    PixelTiles *tiling = &app->pixels.shown;
    Raster whole = {0};
    for (Tile *tile = tiling->at; tile < tiling->at + tiling->count; tile++) {
        if (tile->picture == index && (whole.pixels || paint(app, scene, &whole))) {
            const Raster part = cut_out(&whole, picture->rect, tile->rect);
            send_tile(&app->pixels, tile, &part);
        }
    }
}

void pixels_show(App *app)
{
    Pixels *pixels = &app->pixels;
    const Canvas *canvas = &app->canvas;
    PixelTiles tiling = {.graphics = pixels->graphics};
    for (size_t i = 0; tiling.graphics.kind != GRAPHICS_CELLS && i < app->picture_count; i++) {
        add_tiles(&tiling, canvas, i, app->pictures[i].rect);
    }
    const Printer *printer = &app->printer;
    const bool intact = printer->width == canvas->width && printer->height == canvas->height;
    if (intact && lie_alike(&tiling, &pixels->shown)) {
        for (size_t i = 0; i < tiling.count; i++) {
            tiling.at[i].number = pixels->shown.at[i].number;
            tiling.at[i].checksum = pixels->shown.at[i].checksum;
        }
    } else {
        wipe(app);
    }
    pixels->shown = tiling;
    printer_show(&app->printer, canvas, app->settings.theme, app->settings.colours);
    for (size_t i = 0; i < app->picture_count; i++) {
        send_picture(app, i);
    }
    (void)fflush(stdout);
}
