#include "figure/scene/heading.h"

void figure_heading(Scene *scene, Box *box, const char *heading, const char *note)
{
    const Box line = box_cut_top(box, scene->medium.line);
    if (line.height < scene->medium.line || line.width <= 0) {
        return;
    }
    Point at = {line.x, box_centre(line).y};
    at.x += scene_text(scene, at, (Font){.ink = ROLE_TEXT, .bold = true, .room = line.width}, "%s",
                       heading);
    at.x += scene->medium.letter * (scene->medium.cells ? 2 : 1.5);
    // The note is left out where little of it would show.
    const Font muted = {.ink = ROLE_MUTED, .room = box_right(line) - at.x};
    if (note &&
        muted.room > fmin(scene_text_width(scene, muted, note), 24 * scene->medium.letter)) {
        scene_text(scene, at, muted, "%s", note);
    }
}
