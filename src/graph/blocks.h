// Edits of a finished order that keep its pieces: whole stretches moved, cut off or set aside.
#pragma once

#include "graph/answer.h"

// Takes the places `first` to `last` to just after or just before `target`, which is not among
// them. The block joins the target's piece, unless it is whole pieces, of several vertices,
// and lands between two.
void block_move(Answer *answer, size_t first, size_t last, size_t target, bool after);

// Makes strays of the places `first` to `last`, at the end of the order.
void block_set_aside(Answer *answer, size_t first, size_t last);

// Breaks the order after a place. A whole ring opens there, and turns so that it ends there.
void block_cut(Answer *answer, size_t place);

// Joins a place to the next. After the last place of a whole line, that closes it into a ring.
void block_join(Answer *answer, size_t place);
