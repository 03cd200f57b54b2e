// Measuring, cutting and wrapping a scene's text.
#include <string.h>

#include "figure/scene/scene.h"
#include "figure/scene/typeset.h"

enum { TEXT_BYTES = 1024 };

static const char ellipsis[] = "…";

// Text that is up to so much too long for its room is set smaller, and not cut.
static const double most_shrunk = 1.15;

// Of the first `length` bytes.
static double width_of(const Medium *medium, Font font, const char *text, size_t length)
{
    char part[TEXT_BYTES];
    TEXT_FORMAT(part, "%.*s", (int)length, text);
    if (!medium->cells) {
        text_make_printable(part);
        return font_height(medium, font) * typeset_width((TextLine){medium->font, font.bold, part});
    }
    double width = 0;
    for (const char *next = part; *next;) {
        const unsigned columns = character_columns(text_next(&next));
        width += font.upward && columns ? 2 : columns;
    }
    return width;
}

// How many bytes of `text` fit in `room`, by bisection: a letter's width depends on its neighbours.
static size_t fit(const Medium *medium, Font font, const char *text, double room)
{
    size_t fitting = 0, beyond = strnlen(text, TEXT_BYTES - 1) + 1;
    for (size_t length = beyond - 1; length > fitting; length = (fitting + beyond) / 2) {
        size_t whole = length;
        while (whole > 0 && text_continues(text[whole])) {
            whole--;
        }
        *(width_of(medium, font, text, whole) <= room + 1e-6 ? &fitting : &beyond) = length;
    }
    while (fitting > 0 && text_continues(text[fitting])) {
        fitting--;
    }
    return fitting;
}

double scene_text_width(const Scene *scene, Font font, const char *text)
{
    return width_of(&scene->medium, font, text, strlen(text));
}

double scene_text(Scene *scene, Point at, Font font, const char *format, ...)
{
    char text[TEXT_BYTES + sizeof ellipsis];
    TEXT_FROM_ARGUMENTS(text, TEXT_BYTES, format);
    text_make_printable(text);

    double width = scene_text_width(scene, font, text);
    const bool too_long = font.room != 0 && width > font.room + 1e-6;
    if (too_long && !scene->medium.cells && width <= most_shrunk * font.room) {
        font.scale = (font.scale > 0 ? font.scale : 1) * (float)(font.room / width);
        width = font.room;
    } else if (too_long) {
        const double dots = scene_text_width(scene, font, ellipsis);
        const size_t kept = fit(&scene->medium, font, text, font.room - dots);
        if (kept == 0) {
            return 0;
        }
        memcpy(text + kept, ellipsis, sizeof ellipsis);
        width = scene_text_width(scene, font, text);
    }
    const bool drawable = *text && isfinite(at.x + at.y);
    const char *copy = drawable ? pool_copy_text(&scene->pool, text) : NULL;
    if (copy) {
        scene_add(scene, (Item){.kind = ITEM_TEXT, .text = {at, font, copy}});
    }
    return width;
}

// How many bytes of `text` go on a line: whole words, unless the first is too long by itself.
static size_t line_length(const Medium *medium, Font font, const char *text, double room)
{
    size_t length = 0;
    for (double used = 0; text[length];) {
        const size_t spaces = strspn(text + length, " ");
        const size_t more = spaces + strcspn(text + length + spaces, " ");
        used += width_of(medium, font, text + length, more);
        if (used > room + 1e-6) {
            break;
        }
        length += more;
    }
    return length ? length : fit(medium, font, text, room);
}

double scene_paragraph(Scene *scene, Box box, Font font, const char *text)
{
    const double line =
        scene->medium.line * (font.scale > 0 && !scene->medium.cells ? font.scale : 1);
    const double x = box.x + box.width * (double)font.align / 2;
    double used = 0;
    font.room = box.width;
    while (*text && box.width > 0 && used + line <= box.height + 1e-6) {
        size_t length = line_length(&scene->medium, font, text, box.width);
        if (used + 2 * line > box.height + 1e-6 || length == 0) {
            length = strlen(text);
        }
        scene_text(scene, (Point){x, box.y + used + line / 2}, font, "%.*s", (int)length, text);
        text += length + strspn(text + length, " ");
        used += line;
    }
    return used;
}
