// The sentence under the view: what the latest move did, or how the run begins or ended.
#pragma once

#include "tui/app/types.h"

// Takes its rows off the bottom of `rest`.
void narration_draw(App *app, Rect *rest, int margin);
