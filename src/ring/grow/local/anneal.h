// Simulated annealing of the local order. Single moves cannot undo a chain of swaps k + 1 apart,
// since each swap props up the next; a little heat unzips it.
#pragma once

#include "base/random.h"
#include "ring/grow/local/padded_order.h"

typedef struct Cooling {
    double first, last; // temperatures; 1 is the posterior
    size_t sweeps;
} Cooling;

// Vertices stay within their paths. False if memory ran out.
bool anneal_padded(PaddedOrder *padded, Cooling cooling, Rng *rng, Progress *progress);
