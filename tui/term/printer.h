// Sends a frame to the terminal: only the cells that differ from what it already shows.
#pragma once

#include "tui/widgets/canvas.h"

typedef struct Glyph Glyph;

// A zeroed Printer knows nothing of the screen.
typedef struct Printer {
    Pool pool;
    int width, height;
    Glyph *shown;
} Printer;

void printer_show(Printer *printer, const Canvas *canvas, ThemeKind theme, ColourMap map);

// The next frame is sent whole. This also frees the printer.
void printer_forget(Printer *printer);
