// The parts from which text panels are made, so that every view looks alike.
#pragma once

#include "tui/widgets/canvas.h"

// A panel's heading, with a muted note after it or NULL, and a rule to its right edge.
void widget_heading(Canvas *canvas, Rect *area, const char *heading, const char *note);

// A muted label in a column `label_width` wide, then its value, wrapped.
void widget_fact(Canvas *canvas, Rect *area, int label_width, const char *label, Style style,
                 const char *format, ...) PRINTF_LIKE(6, 7);

// A bar along the first row of `line`, filled from 0 to 1.
void widget_bar(Canvas *canvas, Rect line, double share, Ink ink);

// Muted words in the middle of a pane that has nothing else to show.
void widget_notice(Canvas *canvas, Rect area, const char *format, ...) PRINTF_LIKE(3, 4);

// On `line` if the text and its ending fit there, and otherwise along the bottom of `above`.
void widget_message(Canvas *canvas, Rect line, Rect above, Style style, const char *text,
                    const char *ending);

// A titled box in the middle of `area`, with room for this much. Returns its inside.
Rect widget_dialog(Canvas *canvas, Rect area, int width, int height, const char *title);

// Marks which of `total` rows are in sight, down a column. Nothing is drawn if all are.
void widget_scrollbar(Canvas *canvas, Rect track, size_t first, size_t shown, size_t total);

enum { TABLE_COLUMNS = 10 };
#define NO_ROW SIZE_MAX

typedef struct TableColumn {
    const char *title; // with no titles at all there is no row for them
    Align align;
    int least; // it is at least this wide, so that it stays still while rows come in
} TableColumn;

typedef struct TableCell {
    char text[320];
    Style style; // starts as plain text
} TableCell;

// Columns fit their rows. The first that does not fit is cut, and those after it are left out.
typedef struct TableWidget {
    size_t column_count;
    TableColumn columns[TABLE_COLUMNS];
    size_t row_count;
    size_t selected; // lit and scrolled into sight, or NO_ROW
    Action click;    // what a click on a row gives: ACTION_PICK, or ACTION_NONE

    // Fills a row's cells. Only rows in sight are asked for.
    void (*fill)(const void *data, size_t row, TableCell *cells);
    const void *data;
} TableWidget;

void widget_table(Canvas *canvas, Rect *area, const TableWidget *table);
