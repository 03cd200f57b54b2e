// Words about the picture, with each vertex in the colour of its mark.
#pragma once

#include "tui/app/types.h"

// As canvas_paragraph(). Returns what is left of its last line.
Rect caption_write(App *app, Rect area, Style style, const char *text);

// The rows that a caption takes while presenting, and the caption itself: large, in pixels.
int caption_presented_rows(const App *app, int width, const char *text);
void caption_present(App *app, Rect area, const char *text);
