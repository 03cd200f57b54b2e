// ncurses cannot give 24-bit colour on the terminals that most people have, so cells are written
// here, with the strings of the terminal's description, at every depth of colour.
#include "tui/term/printer.h"

#include <curses.h>
#include <limits.h>
#include <string.h>
#include <term.h>
#include <wchar.h>

#include "render/ascii.h"

// term.h takes these words for capabilities.
#undef columns
#undef lines

// A terminal that knows this mode shows the frame at once; others ignore it.
#define FRAME_BEGIN "\033[?2026h"
#define FRAME_END "\033[?2026l"

enum { NO_COLOUR = -1 };

// A cell as the terminal shows it.
struct Glyph {
    uint32_t code;
    int32_t foreground, background;
    attr_t attributes;
    uint32_t marks[CELL_MARKS];
};

// The terminal's cursor and colours while a frame is sent.
typedef struct TerminalState {
    ColourDepth depth;
    int x, y;
    Glyph style;
} TerminalState;

static int32_t colour_of(Ink ink, ColourDepth depth, ThemeKind theme)
{
    switch (depth) {
    case COLOURS_TRUE:
        return (int32_t)palette_rgb(theme, ink);
    case COLOURS_256:
        return palette_256(theme, ink);
    case COLOURS_8:
        return palette_8(theme, ink);
    default:
        return NO_COLOUR;
    }
}

static Glyph glyph_of(Cell cell, CellStyle style, ThemeKind theme, const int32_t *colours)
{
    Glyph glyph = {style.ascii ? ascii_for(cell.code) : cell.code,
                   cell.foreground < INK_COUNT ? colours[cell.foreground]
                                               : colour_of(cell.foreground, style.depth, theme),
                   cell.background < INK_COUNT ? colours[cell.background]
                                               : colour_of(cell.background, style.depth, theme),
                   cell.bold ? A_BOLD : A_NORMAL,
                   {0}};
    if (!style.ascii) {
        memcpy(glyph.marks, cell.marks, sizeof glyph.marks);
    }
    if (style.depth <= COLOURS_8 && cell.background == ROLE_SELECTION) {
        glyph.foreground = colours[ROLE_TEXT];
        glyph.background = colours[ROLE_BACKGROUND];
        glyph.attributes = A_REVERSE;
    } else if (style.depth <= COLOURS_8 && cell.background == ROLE_ACCENT) {
        // Bold would turn black letters grey.
        glyph.attributes = style.depth == COLOURS_NONE ? A_REVERSE : A_NORMAL;
    } else if (glyph.code == ' ' ||
               (style.depth != COLOURS_NONE && glyph.code != 0 &&
                glyph.foreground == glyph.background && character_columns(glyph.code) == 1)) {
        glyph = (Glyph){' ', NO_COLOUR, glyph.background, A_NORMAL, {0}};
    }
    return glyph;
}

static void send(const char *capability)
{
    if (capability) {
        putp(capability);
    }
}

static void send_colour(ColourDepth depth, bool background, int32_t colour)
{
    if (depth == COLOURS_TRUE) {
        printf("\033[%d;2;%d;%d;%dm", background ? 48 : 38, colour >> 16, colour >> 8 & 255,
               colour & 255);
    } else if (depth == COLOURS_256) {
        printf("\033[%d;5;%dm", background ? 48 : 38, colour);
    } else {
        send(tiparm(background ? set_a_background : set_a_foreground, colour));
    }
}

static void send_style(TerminalState *terminal, const Glyph *glyph)
{
    if (glyph->attributes != terminal->style.attributes) {
        send(exit_attribute_mode);
        send(glyph->attributes == A_BOLD ? enter_bold_mode : NULL);
        send(glyph->attributes == A_REVERSE ? enter_reverse_mode : NULL);
        terminal->style = (Glyph){0, NO_COLOUR, NO_COLOUR, glyph->attributes, {0}};
    }
    if (glyph->foreground != NO_COLOUR && glyph->foreground != terminal->style.foreground) {
        terminal->style.foreground = glyph->foreground;
        send_colour(terminal->depth, false, glyph->foreground);
    }
    if (glyph->background != terminal->style.background) {
        terminal->style.background = glyph->background;
        send_colour(terminal->depth, true, glyph->background);
    }
}

static bool send_character(uint32_t code)
{
    char bytes[MB_LEN_MAX];
    mbstate_t state = {0};
    const size_t length = wcrtomb(bytes, (wchar_t)code, &state);
    return length <= sizeof bytes && fwrite(bytes, 1, length, stdout) == length;
}

static void send_glyph(TerminalState *terminal, int x, int y, const Glyph *glyph)
{
    if (terminal->y < 0 && terminal->depth >= COLOURS_256) {
        send(FRAME_BEGIN);
    }
    if (terminal->x != x || terminal->y != y) {
        send(tiparm(cursor_address, y, x));
    }
    send_style(terminal, glyph);
    const bool sent = send_character(glyph->code);
    for (size_t i = 0; sent && i < CELL_MARKS && glyph->marks[i]; i++) {
        send_character(glyph->marks[i]);
    }
    // Terminals disagree on the widths of other characters, so the cursor is placed again.
    terminal->x = sent && character_columns(glyph->code) == 1 && !glyph->marks[0] ? x + 1 : -1;
    terminal->y = y;
}

static bool fit(Printer *printer, const Canvas *canvas)
{
    if (!printer->shown || printer->width != canvas->width || printer->height != canvas->height) {
        printer_forget(printer);
        printer->width = canvas->width;
        printer->height = canvas->height;
        printer->shown =
            POOL_ARRAY(&printer->pool, (size_t)(canvas->width * canvas->height), Glyph);
    }
    return printer->shown != NULL;
}

void printer_show(Printer *printer, const Canvas *canvas, ThemeKind theme, ColourMap map)
{
    if (!fit(printer, canvas)) {
        return;
    }
    int32_t colours[INK_COUNT];
    for (int ink = 0; ink < INK_COUNT; ink++) {
        const bool used = ink < ROLE_COUNT || ink >= RAMP_LEVELS;
        colours[ink] =
            used ? colour_of(ink_mapped(map, (Ink)ink), canvas->style.depth, theme) : NO_COLOUR;
    }
    // Writing in the last corner would scroll a terminal that wraps at once.
    const int count = canvas->width * canvas->height - (auto_right_margin && !eat_newline_glitch);
    TerminalState terminal = {
        canvas->style.depth, -1, -1, {0, NO_COLOUR, NO_COLOUR, A_NORMAL, {0}}};
    for (int i = 0; i < count; i++) {
        const Glyph glyph = glyph_of(canvas->cells[i], canvas->style, theme, colours);
        if (glyph.code != 0 && memcmp(&glyph, &printer->shown[i], sizeof glyph) != 0) {
            send_glyph(&terminal, i % canvas->width, i / canvas->width, &glyph);
        }
        printer->shown[i] = glyph;
    }
    if (terminal.y >= 0) {
        send(exit_attribute_mode);
        send(terminal.depth >= COLOURS_256 ? FRAME_END : NULL);
        (void)fflush(stdout);
    }
}

void printer_forget(Printer *printer)
{
    pool_free(&printer->pool);
    *printer = (Printer){0};
}
