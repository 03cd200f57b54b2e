// The words and rules of a canvas as items of a page, in the page's own proportional font.
#pragma once

#include "tui/widgets/canvas.h"

// `cell` is the box of the canvas's first cell.
void canvas_print(const Canvas *canvas, Box cell, Scene *page);
