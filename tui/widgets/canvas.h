// The next frame, and the calls that draw text on it. Users' names are safe to pass, nothing is
// drawn outside the rectangle given, and symbols turn into ASCII where the terminal needs it.
//
// A call that takes a `Rect *area` draws at its top and cuts off the rows that it used.
#pragma once

#include "render/cells.h"
#include "tui/widgets/keys.h"
#include "tui/widgets/rect.h"

typedef struct Style {
    Ink ink;
    bool bold;
} Style;

#define PLAIN(role) ((Style){(Ink)(role), false})
#define BOLD(role) ((Style){(Ink)(role), true})

enum { CANVAS_TEXT_BYTES = 4096 };

// Declares `text`, holding the formatted arguments of the function that it stands in.
#define FORMAT_INTO(text, format) \
    char text[CANVAS_TEXT_BYTES]; \
    TEXT_FROM_ARGUMENTS(text, sizeof(text), format)

// Where a click gives an action.
typedef struct Hotspot {
    Rect rect;
    Action action;
    uint64_t argument;
} Hotspot;

typedef struct Canvas {
    Pool pool; // lasts for one frame
    int width, height;
    Cell *cells;
    CellStyle style;
    bool printed; // it goes on a page, where there is no key to offer
    Hotspot *hotspots;
    size_t hotspot_count, hotspot_capacity;
} Canvas;

// Starts an empty frame. Without the memory for it, the frame has no cells.
void canvas_begin(Canvas *canvas, int width, int height, CellStyle style);
void canvas_free(Canvas *canvas);

// Blanks `rect`. Text keeps the background that it finds.
void canvas_fill(Canvas *canvas, Rect rect, Ink background);
void canvas_repeat(Canvas *canvas, Rect rect, Style style, uint32_t code);
// Sends what is drawn in `rect` into the background, behind a dialog.
void canvas_fade(Canvas *canvas, Rect rect);

void canvas_paste(Canvas *canvas, int x, int y, const CellGrid *grid);

// Writes at the left of the first row of `line`, and cuts off the columns that it used.
void canvas_span(Canvas *canvas, Rect *line, Style style, const char *format, ...)
    PRINTF_LIKE(4, 5);

// The same, at the right.
void canvas_span_right(Canvas *canvas, Rect *line, Style style, const char *format, ...)
    PRINTF_LIKE(4, 5);

// One row. Longer text is cut, with an ellipsis.
void canvas_line(Canvas *canvas, Rect *area, Style style, Align align, const char *format, ...)
    PRINTF_LIKE(5, 6);

// Wrapped words. What does not fit is cut, with an ellipsis.
void canvas_paragraph(Canvas *canvas, Rect *area, Style style, const char *format, ...)
    PRINTF_LIKE(4, 5);

int canvas_text_width(const char *text);
int canvas_paragraph_height(const char *text, int width);

// Later hotspots lie over earlier ones.
void canvas_hotspot(Canvas *canvas, Rect rect, Action action, uint64_t argument);
const Hotspot *canvas_hotspot_at(const Canvas *canvas, int x, int y);
