// The `move` figure: the close-up that suits the latest move.
#pragma once

#include "figure/subject/figure.h"

// Once an order is being built, a histogram from an earlier phase is only background.
bool stage_has_live_plot(const Stage *stage);

// The picture that stands in where a move has no close-up of its own, or NULL.
FigureFunction *move_borrowed_picture(const Snapshot *snapshot);
