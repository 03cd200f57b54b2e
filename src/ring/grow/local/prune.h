// From paths to a padded order, and back to the paths that can be trusted.
#pragma once

#include "base/random.h"
#include "ring/grow/local/padded_order.h"
#include "ring/grow/local/paths.h"

// All in nats.
typedef struct PruneLimits {
    double price;      // a stretch stays only where it earns this much a vertex
    double least_join; // a link that carries less is cut

    double trim;              // an end is cut back until what it loses has gained this much
    double noise;             // each link is judged up to this much weaker, at random
    const PaddedOrder *rival; // another whole order, or NULL
    double doubt;             // a pair that the rival lacks counts this much less
} PruneLimits;

// Pieces no longer than the reach are left off.
void prune_lay(PaddedOrder *padded, const Paths *paths);

// Replaces the paths. False if memory ran out.
bool prune_padded(const PaddedOrder *padded, PruneLimits limits, Rng *rng, Paths *paths);
