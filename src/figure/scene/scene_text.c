// Measuring, cutting and wrapping a scene's text.
#include <string.h>

#include "figure/scene/scene.h"

enum { TEXT_BYTES = 1024 };

static const char ellipsis[] = "…";

// DejaVu Sans from the space to the tilde, in hundredths of the font's size. Layout needs no font
// loaded, and the renderer narrows any text that another font makes wider.
static const unsigned char advances[] = {
    32, 40, 46, 84, 64, 95, 78, 27, 39,  39, 50, 84, 32, 36, 32, 34, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 53, 100, 68, 69, 70, 77, 63, 58, 77, 75, 29, 29, 66, 56, 86, 75, 79,
    60, 79, 69, 63, 61, 73, 68, 99, 69,  61, 69, 39, 34, 39, 84, 50, 50, 61, 63, 55, 63, 62, 35, 63,
    63, 28, 28, 58, 28, 97, 63, 61, 63,  63, 41, 52, 39, 63, 59, 82, 59, 59, 52, 64, 34, 64, 84};

static double character_width(const Medium *medium, Font font, uint32_t code)
{
    if (medium->cells) {
        return font.upward ? 2 : character_columns(code);
    }
    // The blocks from Hangul and CJK on are a full size wide, as are dashes and the ellipsis.
    const double share = code < 0x7f ? advances[code - ' '] / 100.0
                         : code >= 0x2e80 || code / 32 == 0x100 || code == 0x2026 ? 1
                                                                                  : 0.7;
    return share * font_height(medium, font) * (font.bold ? 1.14 : 1);
}

// How many bytes of `text` fit in `room`, and their width.
static size_t fit(const Medium *medium, Font font, const char *text, double room, double *width)
{
    const char *end = text;
    *width = 0;
    for (const char *next = text; *next; end = next) {
        const double more = character_width(medium, font, text_next(&next));
        if (*width + more > room + 1e-6) {
            break;
        }
        *width += more;
    }
    return (size_t)(end - text);
}

double scene_text_width(const Scene *scene, Font font, const char *text)
{
    double width;
    fit(&scene->medium, font, text, INFINITY, &width);
    return width;
}

double scene_text(Scene *scene, Point at, Font font, const char *format, ...)
{
    char text[TEXT_BYTES + sizeof ellipsis];
    TEXT_FROM_ARGUMENTS(text, TEXT_BYTES, format);
    text_make_printable(text);

    double width = scene_text_width(scene, font, text);
    if (font.room != 0 && width > font.room + 1e-6) {
        const double dots = scene_text_width(scene, font, ellipsis);
        const size_t kept = fit(&scene->medium, font, text, font.room - dots, &width);
        if (kept == 0) {
            return 0;
        }
        memcpy(text + kept, ellipsis, sizeof ellipsis);
        width += dots;
    }
    const bool drawable = *text && isfinite(at.x + at.y);
    const char *copy = drawable ? pool_copy_text(&scene->pool, text) : NULL;
    if (copy) {
        scene_add(scene, (Item){.kind = ITEM_TEXT, .text = {at, font, copy}});
    }
    return width;
}

double scene_paragraph(Scene *scene, Box box, Font font, const char *text)
{
    const double line =
        scene->medium.line * (font.scale > 0 && !scene->medium.cells ? font.scale : 1);
    const double x = box.x + box.width * font.align / 2;
    double used = 0;
    font.room = box.width;
    while (*text && box.width > 0 && used + line <= box.height + 1e-6) {
        double width;
        size_t length = fit(&scene->medium, font, text, box.width, &width);
        if (used + 2 * line > box.height + 1e-6 || length == 0) {
            length = strlen(text);
        } else if (text[length]) {
            size_t space = length;
            while (space > 0 && text[space] != ' ') {
                space--;
            }
            length = space ? space : length;
        }
        scene_text(scene, (Point){x, box.y + used + line / 2}, font, "%.*s", (int)length, text);
        text += length + strspn(text + length, " ");
        used += line;
    }
    return used;
}
