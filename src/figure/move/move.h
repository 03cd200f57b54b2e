// The `move` figure: the close-up that suits the latest move.
#pragma once

#include "figure/subject/figure.h"

// The picture that stands in where a move has no close-up of its own, or NULL.
FigureFunction *move_borrowed_picture(const Snapshot *snapshot);
