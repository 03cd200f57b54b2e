// Panels of text that several views show.
#pragma once

#include "tui/views/view.h"

enum { PANE_GAP = 2 };

// The algorithm's steps in words, with the current one lit.
void panel_rules(App *app, Rect area);
int panel_rules_height(const App *app, int width);

// A row that names the key of an action, and gives it when clicked.
void panel_offer(Canvas *canvas, Rect *area, Action action, const char *label);

// The instance's sizes and notes.
void panel_facts(App *app, Canvas *canvas, Rect *area);
