// Partition crossover: takes from a trial order just those differences that raise the score.
// Stretches that both orders share divide the differences into groups that score independently.
#pragma once

#include "ring/grow/local/padded_order.h"

typedef struct Crossover {
    size_t gaps;     // how many stretches of the best order were replaced
    size_t vertices; // in them
    Vertex near;     // a vertex of the stretch that gained most
    double gain;
} Crossover;

// Both strips hold whole orders. The trial may be reversed. False if memory ran out.
bool crossover_into(PaddedOrder *best, PaddedOrder *trial, Crossover *crossover);
