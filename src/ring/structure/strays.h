// Vertices that belong nowhere in an order: their pairs with their neighbours are more like far
// pairs than near ones, and some other place would suit them about as well.
#pragma once

#include "ring/structure/contrast.h"

// Fills, by vertex, the log-likelihood ratio of "a stray" to "a member" for the first `count`
// places. Running out of memory sticks in the pool.
void strays_weigh(const Contrast *contrast, const Answer *order, size_t count, float *doubts,
                  Pool *scratch);

// Moves the strays among the first `count` places behind the others, unlinked, and returns how
// many others there are. The order must be one piece up to there.
size_t strays_set_aside(const Contrast *contrast, Answer *order, size_t count, Pool *scratch);
