#include "tui/widgets/canvas.h"

#include <string.h>

enum { ELLIPSIS = 0x2026 };

void canvas_begin(Canvas *canvas, int width, int height, CellStyle style)
{
    canvas_free(canvas);
    canvas->style = style;
    canvas->cells = POOL_ARRAY(&canvas->pool, (size_t)width * (size_t)height, Cell);
    if (canvas->cells) {
        canvas->width = width;
        canvas->height = height;
    }
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        canvas->cells[i] = (Cell){.code = ' ', .foreground = ROLE_TEXT};
    }
}

void canvas_free(Canvas *canvas)
{
    pool_free(&canvas->pool);
    *canvas = (Canvas){0};
}

static Cell *cell_at(const Canvas *canvas, int x, int y)
{
    const Rect whole = {0, 0, canvas->width, canvas->height};
    return rect_holds(whole, x, y) ? &canvas->cells[y * canvas->width + x] : NULL;
}

static void put(Canvas *canvas, int x, int y, Cell cell)
{
    if (cell_at(canvas, x, y)) {
        const CellGrid grid = {(size_t)canvas->width, (size_t)canvas->height, canvas->cells};
        grid_put(&grid, (size_t)x, (size_t)y, cell);
    }
}

static Cell cell_of(Style style, uint32_t code)
{
    return (Cell){.code = code, .foreground = style.ink, .bold = style.bold};
}

static void put_text(Canvas *canvas, int x, int y, Cell cell)
{
    const Cell *old = cell_at(canvas, x, y);
    if (old) {
        cell.background = old->background;
        put(canvas, x, y, cell);
    }
}

void canvas_fill(Canvas *canvas, Rect rect, Ink background)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            put(canvas, x, y,
                (Cell){.code = ' ', .foreground = ROLE_TEXT, .background = background});
        }
    }
}

void canvas_repeat(Canvas *canvas, Rect rect, Style style, uint32_t code)
{
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            put_text(canvas, x, y, cell_of(style, code));
        }
    }
}

static Ink faded(Ink ink, Ink role)
{
    return ink == ROLE_BACKGROUND ? ink
           : ink < RAMP_LEVELS    ? role
                                  : ink_ramp(RAMP_FADED, palette_density(ink) / 2);
}

// With few colours a picture's shades are its characters, which cannot fade.
void canvas_fade(Canvas *canvas, Rect rect)
{
    for (int i = 0; canvas->style.depth >= COLOURS_256 && i < rect.width * rect.height; i++) {
        Cell *cell = cell_at(canvas, rect.x + i % rect.width, rect.y + i / rect.width);
        if (cell) {
            const bool block = cell->code >= U'▀' && cell->code <= U'▟';
            cell->foreground = faded(cell->foreground, block ? ROLE_GRID : ROLE_FRAME);
            cell->background = faded(cell->background, ROLE_GRID);
        }
    }
}

void canvas_paste(Canvas *canvas, int x, int y, const CellGrid *grid)
{
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++) {
            put(canvas, x + (int)column, y + (int)row, grid->cells[row * grid->columns + column]);
        }
    }
}

static int width_between(const char *text, const char *end)
{
    int width = 0;
    while (text < end) {
        width += (int)character_columns(text_next(&text));
    }
    return width;
}

int canvas_text_width(const char *text)
{
    return width_between(text, text + strlen(text));
}

// Draws the text up to `end` on the first row of `line`. Returns the columns used.
static int draw(Canvas *canvas, Rect line, Style style, const char *text, const char *end)
{
    if (rect_empty(line)) {
        return 0;
    }
    const bool cut = width_between(text, end) > line.width;
    int used = 0;
    while (text < end) {
        Cell cell = cell_of(style, 0);
        const int columns = (int)cell_read(&cell, &text);
        if (used + columns > line.width - cut) {
            break;
        }
        for (int i = 0; i < columns; i++) {
            put_text(canvas, line.x + used++, line.y, i ? cell_of(style, 0) : cell);
        }
    }
    if (cut) {
        put_text(canvas, line.x + used++, line.y, cell_of(style, ELLIPSIS));
    }
    return used;
}

void canvas_span(Canvas *canvas, Rect *line, Style style, const char *format, ...)
{
    FORMAT_INTO(text, format);
    rect_cut_left(line, draw(canvas, *line, style, text, text + strlen(text)));
}

void canvas_span_right(Canvas *canvas, Rect *line, Style style, const char *format, ...)
{
    FORMAT_INTO(text, format);
    draw(canvas, rect_cut_right(line, canvas_text_width(text)), style, text, text + strlen(text));
}

void canvas_line(Canvas *canvas, Rect *area, Style style, Align align, const char *format, ...)
{
    FORMAT_INTO(text, format);
    Rect line = rect_cut_top(area, 1);
    const int spare = line.width - canvas_text_width(text);
    rect_cut_left(&line, align == ALIGN_RIGHT ? spare : align == ALIGN_CENTRE ? spare / 2 : 0);
    draw(canvas, line, style, text, text + strlen(text));
}

int canvas_paragraph_height(const char *text, int width)
{
    int height = 0;
    for (; *text; height++) {
        text = text_line_end(text, width);
        text += strspn(text, " ");
    }
    return height;
}

void canvas_paragraph(Canvas *canvas, Rect *area, Style style, const char *format, ...)
{
    FORMAT_INTO(text, format);
    for (const char *at = text; *at && !rect_empty(*area); at += strspn(at, " ")) {
        const char *end = area->height == 1 ? at + strlen(at) : text_line_end(at, area->width);
        draw(canvas, rect_cut_top(area, 1), style, at, end);
        at = end;
    }
}

void canvas_hotspot(Canvas *canvas, Rect rect, Action action, uint64_t argument)
{
    if (POOL_RESERVE(&canvas->pool, canvas->hotspots, canvas->hotspot_capacity,
                     canvas->hotspot_count + 1)) {
        canvas->hotspots[canvas->hotspot_count++] = (Hotspot){rect, action, argument};
    }
}

const Hotspot *canvas_hotspot_at(const Canvas *canvas, int x, int y)
{
    for (size_t i = canvas->hotspot_count; i-- > 0;) {
        if (rect_holds(canvas->hotspots[i].rect, x, y)) {
            return &canvas->hotspots[i];
        }
    }
    return NULL;
}
