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

// Takes a column for text off the right of `body`, or none if that would leave less than `spare`.
Rect panel_cut_column(Rect *body, int spare);

// Takes a strip for the trace off the bottom of `body`, if pictures that want `rows` can spare it.
Rect panel_cut_strip(Rect *body, int rows);

// Takes room for the move off the right of such a strip.
Rect panel_share_strip(Rect *strip);
