// Jumps between the Ising model's two modes: two sides, and nearly all one spin.
//
// Single flips cannot pass from one to the other, so a chain stays in whichever it first falls
// into, whatever their weights. A jump draws spins from the mean-field approximation to the other
// mode, and takes them by Barker's rule. So it keeps the model's law exactly, however rough that
// is.
#pragma once

#include "ising/chain/chain.h"

typedef enum Mode { MODE_SIDES, MODE_ONE_SPIN, MODE_COUNT } Mode;

typedef struct Modes {
    const Couplings *couplings;
    Law law;                   // for which they were found
    bool found, both;          // `both` is false if there is nothing to jump to
    float *fields[MODE_COUNT]; // the mean field on each vertex
    float *means;              // scratch, and so is the chain
    Chain scout;
} Modes;

typedef struct Jump {
    Mode from, to;
    double log_odds; // of the other mode against `from`, as first estimated
} Jump;

// False if memory ran out.
bool modes_make(Modes *modes, Pool *pool, const Couplings *couplings);

// Finds the modes under this law, unless that is done.
void modes_find(Modes *modes, const Law *law, uint64_t seed, const Progress *progress);

// Between sweeps of the seed's chain number `index`. `proposal` is scratch, for n spins.
Jump modes_jump(const Modes *modes, Chain *chain, uint64_t seed, uint64_t index, int8_t *proposal);
