// A chain of single-site updates that visits the vertices in turn.
//
// The field on a site is J S + B q - c q (Q - q sigma). S is the weighted sum of its neighbours'
// spins, q is its charge, and Q is the sum of charge times spin. The paper's model gives every site
// a charge of 1 and has no B; annealing gives each its degree.
#pragma once

#include "base/progress.h"
#include "ising/couplings.h"
#include "step/problem.h"

typedef enum UpdateRule {
    UPDATE_GIBBS,
    UPDATE_METROPOLIS,
    UPDATE_QUENCH, // flips exactly when the field opposes the spin
} UpdateRule;

typedef struct Law {
    UpdateRule rule;
    double coupling;  // J
    double repulsion; // c
    double bias;      // B
} Law;

enum { CHAIN_LANES = 8, CHAIN_DRAWS = 1024 };

// The first 16 bits of the coming draws, made in bulk by several generators side by side.
typedef struct DrawBuffer {
    uint64_t lanes[4][CHAIN_LANES];
    float heads[CHAIN_DRAWS + WINDOW_SITES]; // whole numbers below 2^16
} DrawBuffer;

typedef struct Chain {
    const Couplings *couplings;
    int8_t *spins;
    int32_t *cells;   // for each site 2 S, plus 1 if its own spin is -1
    int64_t charge;   // Q
    Vertex site;      // the next to update
    uint64_t updates; // since the chain began
    uint64_t flips;
    uint64_t tail_key; // of the hash that gives each draw its remaining bits
    DrawBuffer draws;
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

// The paper's law. Alpha keeps its stated value whatever `beta` is.
Law chain_law(const Problem *problem, UpdateRule rule, double beta);

// False if memory ran out. The chain is unusable until it has begun.
bool chain_make(Chain *chain, Pool *pool, const Couplings *couplings);

// Begins the seed's chain number `index`: from `start` where that has a side, else at random.
void chain_begin(Chain *chain, uint64_t seed, uint64_t index, const Answer *start);

// The sum over the sites of sigma S.
int64_t chain_agreement(const Chain *chain);

Update chain_step(Chain *chain, const Law *law);

// The same as `count` calls of chain_step(). Returns how many it made, which is fewer only when
// cancelled, and then still at least one.
uint64_t chain_run(Chain *chain, const Law *law, uint64_t count, const Progress *progress);
