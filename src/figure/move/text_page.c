#include "figure/move/text_page.h"

#include <string.h>

enum { PARAGRAPH_BYTES = 1024 };

// Sets the next line of *text at the top of `box`, and passes over it.
static void set_paragraph(Scene *scene, Box *box, Font font, const char **text)
{
    char words[PARAGRAPH_BYTES];
    const size_t length = strcspn(*text, "\n");
    TEXT_FORMAT(words, "%.*s", (int)length, *text);
    *text += length + ((*text)[length] != '\0');
    const double line = scene->medium.cells ? 2 : scene->medium.line * font.scale;
    const bool item = strncmp(words, "- ", 2) == 0 && font.align == ALIGN_LEFT;
    Box column = *box;
    if (item) {
        const Point at = {box_cut_left(&column, line).x, box->y + line / 2};
        scene_text(scene, at, (Font){.ink = ROLE_ACCENT, .scale = font.scale}, "•");
    }
    const double used = scene_paragraph(scene, column, font, words + (item ? 2 : 0));
    box_cut_top(box, used + (scene->medium.cells ? line : line / 2));
}

// Returns the height used.
static double set_page(Scene *scene, Box box, const char *text, Align align, float scale)
{
    const double top = box.y;
    const bool title = align == ALIGN_CENTRE;
    const Font heading = {
        .ink = ROLE_TITLE, .align = align, .bold = true, .scale = scale * (title ? 1.7F : 1.35F)};
    set_paragraph(scene, &box, heading, &text);
    const double length = title ? box.width / 5 : box.width;
    const double left = box.x + (box.width - length) / 2;
    const double y = box.y - (scene->medium.cells ? 1 : 0.2 * scale * scene->medium.line);
    scene_rule(scene, (Point){left, y}, (Point){left + length, y},
               (Pen){.ink = ROLE_ACCENT, .weight = LINE_MEDIUM, .scale = scale});
    box_cut_top(&box, scene->medium.cells ? 2 : 0.6 * scale * scene->medium.line);
    while (*text) {
        set_paragraph(scene, &box, (Font){.ink = ROLE_TEXT, .align = align, .scale = scale}, &text);
    }
    return box.y - top;
}

// The type is large for the back row, and shrinks until the words fit.
static bool draw_page(Scene *scene, Box box, const char *text, Align align, Error *error)
{
    const bool cells = scene->medium.cells;
    const double margin = fmax(0.08 * box.width, cells ? (box.width - 76) / 2 : 0);
    box = scene_snap(scene, box_inset(box, margin, 0.08 * box.height));
    const Box endless = {box.x, box.y, box.width, 1e6};
    const size_t first = scene->count;
    float scale = (float)fmax(1, fmin(box.height / 14, box.width / 24) / scene->medium.line);
    double height = 0;
    while ((height = set_page(scene, endless, text, align, scale)) > box.height && scale > 0.5F &&
           !cells) {
        scene->count = first;
        scale *= 0.92F;
    }
    scene->count = first;
    box_cut_top(&box, fmax(0, box.height - height) * (align == ALIGN_CENTRE ? 0.5 : cells * 0.3));
    set_page(scene, scene_snap(scene, box), text, align, scale);
    return pool_ok(&scene->pool, error);
}

bool panel_title_page(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_page(scene, box, subject->caption, ALIGN_CENTRE, error);
}

bool panel_text_page(Scene *scene, Box box, const Subject *subject, Error *error)
{
    return draw_page(scene, box, subject->caption, ALIGN_LEFT, error);
}
