// The latest move: its facts, and the candidates that it weighed.
#pragma once

#include "tui/views/panels.h"

// The move's facts and candidates. Before the first move: the instance.
void panel_move(App *app, Rect area);

// Without a picture: the move, under the rules if there is room for both.
void panel_picture_or_move(App *app, Rect area, FigureFunction *picture);
