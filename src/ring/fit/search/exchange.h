// 2-opt and 3-opt at every scale: stretches between weak joins are reversed or exchanged. Moves are
// proposed from the likeness of ends, as in Lin and Kernighan's search, and judged on the score.
#pragma once

#include "ring/fit/search/ends.h"

// A move just made. It filled `count` places from `first`.
typedef struct StretchMove {
    size_t first, count;
    bool reversal; // of one stretch; otherwise two were exchanged, or each reversed
    double gain;
} StretchMove;

typedef void StretchHook(void *context, StretchMove move);

// False if memory ran out.
bool exchange_stretches(Arrangement *arrangement, uint64_t salt, StretchHook *after_move,
                        void *context);
