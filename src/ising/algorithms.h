// The algorithms that find two communities. All are chains.
#pragma once

#include "step/algorithm.h"

extern const Algorithm ising_gibbs, ising_metropolis, ising_anneal, ising_vote, ising_revote;

// NULL-terminated.
extern const Algorithm *const ising_algorithms[];

// The sweeps of each chain of `gibbs` and `metropolis`.
uint64_t sampler_sweeps(const Problem *problem);
