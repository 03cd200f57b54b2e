#include "figure/scene/heading.h"

#include <string.h>

double figure_note(Scene *scene, Point at, Font font, const char *note)
{
    char text[512];
    TEXT_FORMAT(text, "%s", note);
    for (size_t end = strlen(text); end > 0 && scene_text_width(scene, font, text) > font.room;) {
        do {
            end--;
        } while (end > 0 && !(strchr(",;:", text[end]) && text[end + 1] == ' '));
        text[end] = '\0';
    }
    return scene_text(scene, at, font, "%s", text);
}

void figure_heading(Scene *scene, Box *box, const char *heading, const char *note)
{
    const Box line = box_cut_top(box, scene->medium.line);
    if (line.height < scene->medium.line || line.width <= 0) {
        return;
    }
    Point at = {line.x, box_centre(line).y};
    const Font font = {.ink = ROLE_TEXT, .bold = true, .room = line.width};
    const double width = figure_note(scene, at, font, heading);
    at.x += width > 0 ? width : scene_text(scene, at, font, "%s", heading);
    at.x += scene->medium.letter * (scene->medium.cells ? 2 : 1.5);
    if (note) {
        figure_note(scene, at, (Font){.ink = ROLE_MUTED, .room = box_right(line) - at.x}, note);
    }
}
