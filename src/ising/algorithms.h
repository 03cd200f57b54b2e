// The algorithms that find communities. All are chains.
#pragma once

#include "ising/anneal.h"
#include "ising/belief.h"
#include "ising/revote.h"
#include "ising/sampler.h"
#include "ising/vote.h"

// NULL-terminated.
extern const Algorithm *const ising_algorithms[];
