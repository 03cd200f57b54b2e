#include "tui/widgets/widgets.h"

enum { COLUMN_GAP = 2 };

void widget_heading(Canvas *canvas, Rect *area, const char *heading, const char *note)
{
    Rect line = rect_cut_top(area, 1);
    canvas_span(canvas, &line, BOLD(ROLE_TITLE), "%s", heading);
    if (note && *note && line.width > 6) {
        canvas_span(canvas, &line, PLAIN(ROLE_MUTED), "  %s", note);
    }
    rect_cut_left(&line, 1);
    canvas_repeat(canvas, line, PLAIN(ROLE_GRID), U'─');
}

void widget_fact(Canvas *canvas, Rect *area, int label_width, const char *label, Style style,
                 const char *format, ...)
{
    FORMAT_INTO(text, format);
    Rect value = *area;
    Rect labels = rect_cut_left(&value, label_width);
    // A label too long for its column pushes the value along, or on to the next row.
    const int over = canvas_text_width(label) + 1 - label_width;
    if (over > 0) {
        const bool fits = over + canvas_text_width(text) <= value.width;
        labels.width = area->width;
        rect_cut_left(&value, fits ? over : 0);
        rect_cut_top(&value, !fits);
    }
    canvas_line(canvas, &labels, PLAIN(ROLE_MUTED), ALIGN_LEFT, "%s", label);
    canvas_paragraph(canvas, &value, style, "%s", text);
    rect_cut_top(area, int_max(1, value.y - area->y));
}

void widget_bar(Canvas *canvas, Rect line, double share, Ink ink)
{
    Rect bar = rect_cut_top(&line, 1);
    const int filled = (int)lround(fmin(1, fmax(0, share)) * bar.width);
    canvas_repeat(canvas, rect_cut_left(&bar, filled), BOLD(ink), U'━');
    canvas_repeat(canvas, bar, PLAIN(ROLE_FRAME), U'─');
}

void widget_notice(Canvas *canvas, Rect area, const char *format, ...)
{
    FORMAT_INTO(text, format);
    const int width = int_min(int_min(area.width, 64), canvas_text_width(text));
    Rect middle = rect_centre(area, width, canvas_paragraph_height(text, width));
    canvas_paragraph(canvas, &middle, PLAIN(ROLE_MUTED), "%s", text);
}

static void draw_edge(Canvas *canvas, Rect edge, uint32_t left, uint32_t right)
{
    canvas_repeat(canvas, rect_cut_left(&edge, 1), PLAIN(ROLE_FRAME), left);
    canvas_repeat(canvas, rect_cut_right(&edge, 1), PLAIN(ROLE_FRAME), right);
    canvas_repeat(canvas, edge, PLAIN(ROLE_FRAME), left == U'│' ? ' ' : U'─');
}

Rect widget_dialog(Canvas *canvas, Rect area, int width, int height, const char *title)
{
    const int padding = area.height >= height + 8;
    Rect box = rect_centre(area, width + 4, height + 2 + 2 * padding);
    canvas_fade(canvas, area);
    canvas_fill(canvas, box, ROLE_SURFACE);
    canvas_hotspot(canvas, box, ACTION_NONE, 0);
    const Rect top = rect_cut_top(&box, 1);
    draw_edge(canvas, top, U'╭', U'╮');
    draw_edge(canvas, rect_cut_bottom(&box, 1), U'╰', U'╯');
    draw_edge(canvas, box, U'│', U'│');
    Rect line = rect_inset(top, 1, 0);
    canvas_span(canvas, &line, BOLD(ROLE_TITLE), " %s ", title);
    return rect_inset(box, 2, padding);
}

static void fill_row(const TableWidget *table, size_t row, TableCell *cells)
{
    for (size_t c = 0; c < table->column_count; c++) {
        cells[c].text[0] = '\0';
        cells[c].style = PLAIN(ROLE_TEXT);
    }
    table->fill(table->data, row, cells);
}

// Returns whether any column has a title.
static bool fill_titles(const TableWidget *table, TableCell *cells)
{
    bool any = false;
    for (size_t c = 0; c < table->column_count; c++) {
        const char *title = table->columns[c].title;
        TEXT_FORMAT(cells[c].text, "%s", title ? title : "");
        cells[c].style = PLAIN(ROLE_MUTED);
        any = any || cells[c].text[0];
    }
    return any;
}

static void widen(const TableWidget *table, const TableCell *cells, int *widths)
{
    for (size_t c = 0; c < table->column_count; c++) {
        const int needed = int_max(table->columns[c].least, canvas_text_width(cells[c].text));
        widths[c] = int_max(widths[c], needed);
    }
}

static void draw_row(Canvas *canvas, Rect line, const TableWidget *table, const TableCell *cells,
                     const int *widths)
{
    for (size_t c = 0; c < table->column_count; c++) {
        if (c > 0 && line.width < int_min(widths[c], 4)) {
            break;
        }
        Rect room = rect_cut_left(&line, widths[c]);
        canvas_line(canvas, &room, cells[c].style, table->columns[c].align, "%s", cells[c].text);
        rect_cut_left(&line, widths[c] ? COLUMN_GAP : 0);
    }
}

// The chosen row stays in the middle while there are rows beyond both ends.
static size_t first_in_sight(const TableWidget *table, size_t shown)
{
    if (table->selected >= table->row_count || table->selected < shown / 2) {
        return 0;
    }
    const size_t centred = table->selected - shown / 2;
    return centred < table->row_count - shown ? centred : table->row_count - shown;
}

void widget_scrollbar(Canvas *canvas, Rect track, size_t first, size_t shown, size_t total)
{
    if (shown >= total) {
        return;
    }
    const int length = int_max(1, (int)(shown * (size_t)track.height / total));
    const double share = (double)first / (double)(total - shown);
    canvas_repeat(canvas, track, PLAIN(ROLE_GRID), U'│');
    rect_cut_top(&track, (int)lround(share * (track.height - length)));
    canvas_repeat(canvas, rect_cut_top(&track, length), PLAIN(ROLE_MUTED), U'┃');
}

void widget_table(Canvas *canvas, Rect *area, const TableWidget *table)
{
    TableCell titles[TABLE_COLUMNS], cells[TABLE_COLUMNS];
    const Rect title_line = rect_cut_top(area, fill_titles(table, titles) && area->height > 1);
    const size_t room = (size_t)int_max(0, area->height);
    const size_t shown = table->row_count < room ? table->row_count : room;
    const size_t first = first_in_sight(table, shown);
    Rect rows = rect_cut_top(area, (int)shown);
    if (shown < table->row_count) {
        widget_scrollbar(canvas, rect_cut_right(&rows, 1), first, shown, table->row_count);
    }

    int widths[TABLE_COLUMNS] = {0};
    widen(table, titles, widths);
    for (size_t row = first; row < first + shown; row++) {
        fill_row(table, row, cells);
        widen(table, cells, widths);
    }
    draw_row(canvas, title_line, table, titles, widths);
    for (size_t row = first; row < first + shown; row++) {
        const Rect line = rect_cut_top(&rows, 1);
        if (row == table->selected) {
            canvas_fill(canvas, line, ROLE_SELECTION);
        }
        fill_row(table, row, cells);
        draw_row(canvas, line, table, cells, widths);
        if (table->click != ACTION_NONE) {
            canvas_hotspot(canvas, line, table->click, row);
        }
    }
}

void widget_message(Canvas *canvas, Rect line, Rect above, Style style, const char *text,
                    const char *ending)
{
    char whole[CANVAS_TEXT_BYTES];
    TEXT_FORMAT(whole, "%s%s", text, ending);
    const int rows = canvas_paragraph_height(whole, above.width - 2);
    if (canvas_text_width(whole) > line.width && above.height > 0) {
        line = rect_cut_bottom(&above, int_max(2, rows));
        canvas_fill(canvas, line, ROLE_SURFACE);
        line = rect_inset(line, 1, 0);
    }
    canvas_paragraph(canvas, &line, style, "%s", whole);
}
