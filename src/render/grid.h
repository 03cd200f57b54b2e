// The cells of a terminal: a character and two colours each.
#pragma once

#include "figure/scene/scene.h"

enum { CELL_MARKS = 2 };

typedef struct Cell {
    uint32_t code; // 0 in the second cell of a wide character
    Ink foreground, background;
    bool bold;
    uint32_t marks[CELL_MARKS]; // the accents that combine with it, then zeros
} Cell;

// Reads a character of `text`, and the combining marks after it, into `cell`. Returns its columns.
static inline unsigned cell_read(Cell *cell, const char **text)
{
    cell->code = text_next(text);
    size_t count = 0;
    for (const char *next = *text; *next; *text = next) {
        const uint32_t mark = text_next(&next);
        if (character_columns(mark) > 0) {
            break;
        }
        if (count < CELL_MARKS) {
            cell->marks[count++] = mark;
        }
    }
    return character_columns(cell->code);
}

typedef struct CellStyle {
    ColourDepth depth; // below 256 colours, images are shaded with characters
    bool ascii;
} CellStyle;

typedef struct CellGrid {
    size_t columns, rows;
    Cell *cells; // row by row; an empty one is a space on ROLE_BACKGROUND
} CellGrid;

// Writing over half of a wide character blanks the other half.
static inline void grid_put(const CellGrid *grid, size_t column, size_t row, Cell cell)
{
    Cell *at = &grid->cells[row * grid->columns + column];
    if (at->code == 0 && cell.code != 0 && column > 0 && character_columns(at[-1].code) == 2) {
        at[-1].code = ' ';
        at[-1].marks[0] = at[-1].marks[1] = 0;
    }
    if (column + 1 < grid->columns && at[1].code == 0) {
        at[1].code = ' ';
    }
    *at = cell;
}
