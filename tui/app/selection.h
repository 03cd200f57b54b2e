// A block of the reordered matrix, chosen by keys or mouse, and the edits made to it. It lives in
// the settings, as the cursor does.
#pragma once

#include "tui/app/types.h"

// Whether there is a block, and an order to edit. Places count from 0.
bool selection_get(const App *app, size_t *first, size_t *last);

// The two ends may come in either order.
void selection_set(App *app, size_t one, size_t other);

// Marks one end at the cursor, then the other. Twice on one row takes that row's whole piece.
ActionFunction selection_mark;

// Moves the block past the cursor's row, reverses it, cuts it off or sets it aside. With no block,
// the last two act on the cursor's row.
ActionFunction selection_edit;
