// 2-opt and 3-opt at every scale: stretches between weak joins are reversed or exchanged. Moves are
// proposed from the likeness of ends, as in Lin and Kernighan's search, and judged on the score.
#pragma once

#include "ring/fit/search/ends.h"

// Adds to `moved`. False if memory ran out.
bool exchange_stretches(Arrangement *arrangement, uint64_t salt, size_t *moved);
