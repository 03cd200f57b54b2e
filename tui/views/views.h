// The table of views, and going from one to another.
#pragma once

#include "tui/views/view.h"

const View *views_at(ViewKind kind);
const View *views_current(App *app); // NULL without a snapshot
void *views_state(const App *app);
ActionFunction views_switch, views_enlarge;
