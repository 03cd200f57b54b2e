// A line of text in any script, shaped by Pango. Figures measure it and the renderer draws it.
// Each thread loads the fonts when it first needs them, and remembers its latest lines.
#pragma once

#include <cairo.h>

#include "base/error.h"

typedef struct TextLine {
    const char *family; // empty for the usual one. Letters that it lacks come from other fonts.
    bool bold;
    const char *text; // valid UTF-8
} TextLine;

// False, with the error set, if Pango cannot be loaded. Lines are then empty.
bool typeset_is_ready(Error *error);

// In units of the font's size.
double typeset_width(TextLine line);

// The line starts at the origin, which is on its baseline.
void typeset_draw(TextLine line, double size, cairo_t *cairo);

// Whether the installed fonts have all of its letters.
bool typeset_is_complete(TextLine line);

// The name of the installed font that stands for `family`.
void typeset_find_family(const char *family, char *found, size_t size);
