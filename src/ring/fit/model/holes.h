// Published contact maps often have their first off-diagonal zeroed or masked. Those holes are the
// closest pairs of all, so taking them at face value would tear every neighbour apart.
#pragma once

#include "graph/weights.h"

// Finds empty pairs that share more neighbours than nearly any other, without regard to the input's
// order. If most vertices have such a pair, gives each a weight above its rows' heaviest.
// Weights are compared after dividing by their rows' `coverage`. `pool` owns the weights.
bool holes_fill(Weights *weights, const float *coverage, Pool *pool, size_t *filled, Error *error);
