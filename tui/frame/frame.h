// The parts of a frame, from the top: title, tabs, the view, a caption, the move's sentence, the
// status line and the bottom line. On a small terminal the status line is the last to go.
#pragma once

#include "tui/app/types.h"

void frame_compose(App *app);

// The same on a canvas that has been begun, which needs no terminal.
void frame_draw(App *app);

// The current view, or its enlarged pane.
void frame_draw_view(App *app, Rect body);
