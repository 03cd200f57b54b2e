// Vertices leave the paths where they have little support, and loose ones go where they earn most.
#pragma once

#include "base/random.h"
#include "ring/grow/local/padded_order.h"

typedef struct ReinsertCosts {
    double price;   // a loose vertex is taken in if it adds this much to the score
    double support; // a vertex whose own pairs sum to less is put out first
} ReinsertCosts;

// `spare` is scratch. False if memory ran out.
bool reinsert_vertices(PaddedOrder *padded, PaddedOrder *spare, ReinsertCosts costs,
                       Progress *progress);
