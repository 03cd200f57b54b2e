// A scene as a terminal's cells: half blocks for images, Braille for curves, and real text.
#pragma once

#include "figure/scene.h"

typedef struct Cell {
    uint32_t code; // 0 in the second cell of a wide character
    Ink foreground, background;
    bool bold;
} Cell;

typedef struct CellStyle {
    ColourDepth depth; // below 256 colours, images are shaded with characters
    bool ascii;
} CellStyle;

typedef struct CellGrid {
    size_t columns, rows;
    Cell *cells; // row by row; an empty one is a space on ROLE_BACKGROUND
} CellGrid;

// The scene's medium must be cells. False if memory ran out.
bool render_cells(const Scene *scene, CellStyle style, Pool *pool, CellGrid *grid);
