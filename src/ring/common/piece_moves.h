// The moves that take a whole order to the pieces that were found in it.
#pragma once

#include "step/journal.h"
#include "step/problem.h"

// Sets the strays aside, cuts, orders each piece, and lays them side by side, until the journal's
// answer is problem->pieces. Every move follows `rule`. False if memory ran out.
bool piece_moves_enter(Journal *journal, const Problem *problem, size_t rule);
