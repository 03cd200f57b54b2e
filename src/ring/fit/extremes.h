// The heaviest and lightest weight of a typical row, which a few wild values cannot move.
#pragma once

#include "graph/weights.h"

typedef struct Extremes {
    double least, most; // medians over the rows
    size_t wild_rows;   // rows with a weight ten spans beyond those

    // Coverage scales a row's heaviest weight along with its sum. The ends of a line do not.
    bool peaks_vary_with_sums;
} Extremes;

bool extremes_find(Extremes *extremes, const Weights *weights, Error *error);

// Clips the weights, in place, to one span beyond a typical row's.
void extremes_clip(const Extremes *extremes, Weights *weights);
