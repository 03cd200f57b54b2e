// When a chain's advance() goes on to another move.
#pragma once

#include "step/algorithm.h"

// `first` is the count of moves at which the pace began.
static inline bool pace_continues(const Pace *pace, const Stage *stage, uint64_t first)
{
    return stage->status == RUN_GOING && stage->moves - first < pace->moves &&
           !(pace->one_phase && stage->phase_start == stage->moves) &&
           !progress_cancelled(pace->progress);
}
