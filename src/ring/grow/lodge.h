// Vertices leave the pieces where they have little support, and loose ones go where they earn most.
#pragma once

#include "base/random.h"
#include "ring/grow/strip.h"

typedef struct Rent {
    double price;   // a loose vertex is taken in if it adds this much to the score
    double support; // a vertex whose own pairs sum to less is put out first
} Rent;

// `spare` is scratch. False if memory ran out.
bool lodge_vertices(Strip *strip, Strip *spare, Rent rent, Progress *progress);
