// `gibbs` and `metropolis`: draw m samples of the Ising model, align them, and vote.
#pragma once

#include "step/algorithm.h"

extern const Algorithm ising_gibbs, ising_metropolis;

// The sweeps of each chain of `gibbs` and `metropolis`.
uint64_t sampler_sweeps(const Problem *problem);
