// From pieces to a strip, and back to the pieces that can be trusted.
#pragma once

#include "base/random.h"
#include "ring/grow/pieces.h"
#include "ring/grow/strip.h"

// All in nats.
typedef struct Shears {
    double price;      // a stretch stays only where it earns this much a vertex
    double least_join; // a link that carries less is cut

    double trim;        // an end is cut back until what it loses has gained this much
    double noise;       // each link is judged up to this much weaker, at random
    const Strip *rival; // another whole order, or NULL
    double doubt;       // a pair that the rival lacks counts this much less
} Shears;

// Pieces no longer than the reach are left off.
void prune_lay(Strip *strip, const Pieces *pieces);

// Replaces the pieces. False if memory ran out.
bool prune_strip(const Strip *strip, Shears shears, Rng *rng, Pieces *pieces);
