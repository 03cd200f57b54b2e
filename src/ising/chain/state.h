// What a chain of single-site updates keeps, and the law that it follows.
#pragma once

#include "ising/chain/couplings.h"
#include "step/move_detail.h"

typedef struct Law {
    UpdateRule rule;
    double coupling;  // J
    double repulsion; // c
    double bias;      // B
} Law;

enum { CHAIN_LANES = 8 };

// A bit for each site of a window that is excited, by the spin that it has now.
typedef struct Excited {
    uint64_t plus, minus;
} Excited;

// Nearly all of a chain's time goes into telling neighbours of a change, and most flips are undone
// at the site's next visit. So each site has a resting spin, and its neighbours keep the sum of
// those. A site that ends an update against its field is excited instead: it sends each neighbour
// a correction, which that neighbour uses up at its own next visit. Going back then costs nothing.
typedef struct Chain {
    uint64_t lanes[4][CHAIN_LANES]; // generators side by side, for the heads

    // The current window.
    float heads[WINDOW_SITES];   // the first 16 bits of each draw, as a whole number
    int32_t taken[WINDOW_SITES]; // what was pending when it was entered
    uint64_t touched;            // the sites with a neighbour that has sent news since

    const Couplings *couplings;
    int8_t *spins;
    int32_t *cells;   // twice the sum of the neighbours' resting spins, plus 1 if it rests at -1
    int32_t *pending; // the corrections to that
    Excited *excited; // for each window
    int64_t charge;   // Q
    Vertex site;      // the next to update
    uint64_t updates; // since the chain began
    uint64_t flips;
    uint64_t tail_key; // of the hash that gives each draw its remaining bits
} Chain;

// What one update saw and did.
typedef struct Update {
    Vertex site;
    int8_t spin; // before
    bool flipped;
    double pull, push;  // the field's two parts: from the neighbours, and from the repulsion
    double flip_chance; // it flips when the draw is below this
    double draw;
} Update;
