// The last two lines: where the run stands, and what the user can do or needs to know.
#pragma once

#include "tui/app/types.h"

void status_draw(App *app, Rect line);
void status_draw_bottom(App *app, Rect line, Rect above);
