// The outcomes of one cell's trials. Sums are whole numbers, so their order cannot matter.
#pragma once

#include "study/sweep/table.h"

typedef struct Trial {
    uint64_t seed;
    bool exact;
    uint64_t missed, total; // the total is the same in every trial, and below 2^32
} Trial;

typedef struct TrialTotals {
    uint64_t trials, exact;
    uint64_t missed, squares_high, squares_low;
    uint64_t failed_seed;
} TrialTotals;

// Returns the row so far.
SweepRow trial_totals_add(TrialTotals *totals, Trial trial);

// Wilson's interval for a share of so many trials.
Estimate estimate_share(double share, uint64_t trials);
