// How a matrix's weights are spread, from a sample of its rows.
#pragma once

#include "base/limits.h"
#include "graph/weights.h"

typedef struct Spread {
    size_t n;
    double sign; // -1 where planted pairs weigh less. All that follows is of sign * weight.
    bool zeros_and_ones;
    double least, most;
    double mean, deviation;
    double low;   // a quarter of the weights lie below it
    double small; // a quarter of those above `least` exceed it by less than this
    double peak;  // a tenth of the rows reach it

    // Were each row sorted outwards from the diagonal, heaviest first: the median at lags from 1.
    double profile[LIMIT_K + 1];
} Spread;

static inline bool spread_has_two_values(const Spread *spread)
{
    return spread->small >= spread->most - spread->least;
}

// False if memory ran out.
bool spread_measure(Spread *spread, const Weights *weights, double sign);
