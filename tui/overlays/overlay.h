// What the pages and menus share.
#pragma once

#include "tui/app/state.h"

void overlay_show(App *app, const Overlay *overlay); // or closes it, if it is the one shown

// Pastes as many of the first `rows` rows of `page` as `area` holds, from where it has scrolled to.
void overlay_paste_page(App *app, Rect area, const Canvas *page, int rows);
// A dialog that scrolls over the first `rows` rows of `page`, and the keys that scroll it.
void overlay_show_page(App *app, Rect area, const Canvas *page, int rows, const char *title);
bool overlay_scroll(App *app, Action action, Action opener);

// The keys and clicks that choose among a menu's rows. Each returns whether it took the action.
bool overlay_select(App *app, Action action, uint64_t argument, size_t count);
