// The cursor and the zoom. Both live in the settings, so the command line holds them.
#pragma once

#include "tui/app/types.h"

bool navigate_cursor(const App *app, size_t *row, size_t *column);
void navigate_shift_cursor(App *app, int down, int across);
void navigate_put_cursor(App *app, size_t row, size_t column);
void navigate_show(App *app, double row, double column, size_t side);
void navigate_zoom(App *app, bool in, size_t row, size_t column);
void navigate_find(App *app, const char *name);
ActionFunction navigate_move_cursor, navigate_pan, navigate_zoom_key;
