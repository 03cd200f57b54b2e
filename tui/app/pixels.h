// Pictures in true pixels, laid over the cells that the printer has sent.
#pragma once

#include "tui/app/types.h"

// Decides how this frame's pictures are drawn, and returns the style for its cells.
CellStyle pixels_begin(App *app, int width, int height);

// Keeps these cells for a picture. It shows wherever nothing is drawn over them later.
void pixels_reserve(Canvas *canvas, Rect area);

// Sends the frame: its cells, and those of its pictures that have changed.
void pixels_show(App *app);
