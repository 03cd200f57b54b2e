// Glauber dynamics with a systematic scan: single-site updates that visit the vertices in turn.
//
// The field on a site is J S + B q - c q (Q - q sigma). S is the weighted sum of its neighbours'
// spins, q is its charge, and Q is the sum of charge times spin. The paper's model gives every site
// a charge of 1 and has no B; annealing gives each its degree.
#pragma once

#include "base/progress.h"
#include "ising/chain/state.h"
#include "step/problem.h"

// The paper's law. Alpha keeps its stated value whatever `beta` is.
Law chain_law(const Problem *problem, UpdateRule rule, double beta);

// False if memory ran out. The chain is unusable until it has begun.
bool chain_make(Chain *chain, Pool *pool, const Couplings *couplings);

// Begins the seed's chain number `index`: from `start` where that has a side, else at random.
void chain_begin(Chain *chain, uint64_t seed, uint64_t index, const Answer *start);

// Goes on from whatever has been written to `spins`. Only between sweeps.
void chain_take_spins(Chain *chain);

// The sum over the sites of sigma S. Only between sweeps.
int64_t chain_agreement(const Chain *chain);

Update chain_step(Chain *chain, const Law *law);

// The same as `count` calls of chain_step(). Returns how many it made, which is fewer only when
// cancelled, and then still at least one.
uint64_t chain_run(Chain *chain, const Law *law, uint64_t count, const Progress *progress);
