// What is on the screen, laid out afresh on a page: the view's pictures and words, without its
// keys.
#pragma once

#include "tui/app/types.h"

// The current view, or its enlarged pane. The caller frees the page, and checks its pool.
Scene view_page(App *app);

// The demo's current slide, with its caption.
Scene slide_page(App *app);
