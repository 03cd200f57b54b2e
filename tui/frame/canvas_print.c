// A row is cut into phrases at its gaps. Each phrase starts where its cells do, which keeps the
// columns of a table, and is then set as ordinary text.
#include "tui/frame/canvas_print.h"

#include <string.h>

typedef struct PrintedRow {
    const Canvas *canvas;
    const Cell *cells;
    int y;
    Box first; // of its first cell
    Scene *page;
} PrintedRow;

// Characters that stand for a bar, and the part of the cell that it covers.
typedef struct BarGlyph {
    uint32_t code;
    Box part;
} BarGlyph;

static const BarGlyph bar_glyphs[] = {
    {U'─', {0, 0.48, 1, 0.04}}, {U'━', {0, 0.36, 1, 0.28}}, {U'│', {0.45, 0, 0.1, 1}},
    {U'┃', {0.35, 0, 0.3, 1}},  {U'▌', {0, 0, 0.4, 1}},     {U'█', {0, 0.15, 1, 0.7}},
};

static const BarGlyph *bar_of(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(bar_glyphs); i++) {
        if (bar_glyphs[i].code == code) {
            return &bar_glyphs[i];
        }
    }
    return NULL;
}

static bool is_letter(const Canvas *canvas, int x, int y)
{
    if (!rect_holds((Rect){0, 0, canvas->width, canvas->height}, x, y)) {
        return false;
    }
    const uint32_t code = canvas->cells[y * canvas->width + x].code;
    return code != ' ' && !bar_of(code);
}

static bool look_alike(const Cell *a, const Cell *b)
{
    return a->foreground == b->foreground && a->bold == b->bold;
}

static void fill_cells(const PrintedRow *row, int from, int to, Box part, Ink ink)
{
    const Box first = row->first;
    const Box box = {first.x + (from + part.x) * first.width, first.y + part.y * first.height,
                     (to - from - 1 + part.width) * first.width,
                     fmax(1, part.height * first.height)};
    scene_fill(row->page, scene_snap(row->page, box), (Pen){.ink = ink});
}

static void print_backgrounds_and_bars(const PrintedRow *row)
{
    const Cell *cells = row->cells;
    const int width = row->canvas->width;
    for (int x = 0, end = 0; x < width; x = end) {
        while (end < width && cells[end].background == cells[x].background) {
            end++;
        }
        if (cells[x].background != ROLE_BACKGROUND) {
            fill_cells(row, x, end, (Box){0, 0, 1, 1}, cells[x].background);
        }
    }
    for (int x = 0, end = 0; x < width; x = end) {
        const BarGlyph *bar = bar_of(cells[end++].code);
        while (bar && bar->part.width == 1 && end < width && cells[end].code == bar->code &&
               look_alike(&cells[end], &cells[x])) {
            end++;
        }
        if (bar) {
            fill_cells(row, x, end, bar->part, cells[x].foreground);
        }
    }
}

// Whether a phrase on this row starts here after a clear gap.
static bool follows_gap(const Canvas *canvas, int x, int y)
{
    return is_letter(canvas, x, y) && !is_letter(canvas, x - 1, y) && !is_letter(canvas, x - 2, y);
}

// One space parts phrases too, where the look changes in line with a phrase above or below.
static int phrase_end(const PrintedRow *row, int x)
{
    const Canvas *canvas = row->canvas;
    for (;; x++) {
        while (is_letter(canvas, x, row->y)) {
            x++;
        }
        if (!is_letter(canvas, x + 1, row->y) || row->cells[x].code != ' ' ||
            (!look_alike(&row->cells[x - 1], &row->cells[x + 1]) &&
             (follows_gap(canvas, x + 1, row->y - 1) || follows_gap(canvas, x + 1, row->y + 1)))) {
            return x;
        }
    }
}

// Reads the cells from `x` that look alike. Returns where they end.
static int read_span(const Cell *cells, int x, int end, char *text, size_t size)
{
    const Cell *first = &cells[x];
    *text = '\0';
    for (; x < end && (cells[x].code == ' ' || look_alike(&cells[x], first)); x++) {
        for (size_t i = 0; i <= CELL_MARKS; i++) {
            text_append_character(text, size, i ? cells[x].marks[i - 1] : cells[x].code);
        }
    }
    return x;
}

// Returns its width. It is only measured if `at` is not a number.
static double set_phrase(const PrintedRow *row, int x, int end, double at, float scale)
{
    double width = 0;
    while (x < end) {
        char text[CANVAS_TEXT_BYTES];
        const Font font = {
            .ink = row->cells[x].foreground, .bold = row->cells[x].bold, .scale = scale};
        x = read_span(row->cells, x, end, text, sizeof text);
        width +=
            scene_text(row->page, (Point){at + width, box_centre(row->first).y}, font, "%s", text);
    }
    return width;
}

// A number keeps its right edge, and a phrase with too little room is set smaller.
static void print_phrase(const PrintedRow *row, int x, int end)
{
    const double pitch = row->first.width;
    const double width = set_phrase(row, x, end, NAN, 1);
    const bool open_ended = end < row->canvas->width && row->cells[end].code == ' ';
    const double room = pitch * (end - x + 0.8 * open_ended);
    char text[CANVAS_TEXT_BYTES];
    read_span(row->cells, x, end, text, sizeof text);
    const bool number = !text[strspn(text, "0123456789.,+-%")];
    set_phrase(row, x, end, row->first.x + (number ? pitch * end - width : pitch * x),
               number ? 1 : (float)fmin(1, room / width));
}

void canvas_print(const Canvas *canvas, Box cell, Scene *page)
{
    for (int y = 0; y < canvas->height; y++) {
        PrintedRow row = {canvas, &canvas->cells[(size_t)(y * canvas->width)], y, cell, page};
        row.first.y += y * cell.height;
        print_backgrounds_and_bars(&row);
        for (int x = 0; x < canvas->width; x++) {
            if (is_letter(canvas, x, y)) {
                const int end = phrase_end(&row, x);
                print_phrase(&row, x, end);
                x = end;
            }
        }
    }
}
