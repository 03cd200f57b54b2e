// The latest move: its facts, and the candidates that it weighed.
#pragma once

#include "tui/views/panels.h"

// The move's facts and candidates. Before the first move: the instance.
void panel_move(App *app, Rect area);

// Without a picture: the move, under the rules if there is room for both.
void panel_picture_or_move(App *app, Rect area, FigureFunction *picture);

// Each of these takes nothing while presenting, or where there would be too little to show.

// Takes a column for text off the right of `body`, or none if that would leave less than `spare`.
Rect panel_cut_column(const App *app, Rect *body, int spare);

// Takes a strip for the trace off the bottom of `body`, if pictures that want `rows` can spare it.
Rect panel_cut_strip(const App *app, Rect *body, int rows);

// Takes room for the move off the right of such a strip.
Rect panel_share_strip(const App *app, Rect *strip);
