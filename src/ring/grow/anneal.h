// Simulated annealing of the local order. Single moves cannot undo a chain of swaps k + 1 apart,
// since each swap props up the next; a little heat unzips it.
#pragma once

#include "base/random.h"
#include "ring/grow/strip.h"

typedef struct Heat {
    double first, last; // temperatures; 1 is the posterior
    size_t sweeps;
} Heat;

// Vertices stay within their pieces. False if memory ran out.
bool anneal_strip(Strip *strip, Heat heat, Rng *rng, Progress *progress);
