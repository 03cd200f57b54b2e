// Partition crossover: takes from a trial order just those differences that raise the score.
// Stretches that both orders share divide the differences into groups that score independently.
#pragma once

#include "ring/grow/strip.h"

typedef struct Blend {
    size_t gaps;     // how many stretches of the best order were replaced
    size_t vertices; // in them
    Vertex near;     // a vertex of the stretch that gained most
    double gain;
} Blend;

// Both strips hold whole orders. The trial may be reversed. False if memory ran out.
bool blend_into(Strip *best, Strip *trial, Blend *blend);
