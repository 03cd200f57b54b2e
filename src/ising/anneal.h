// `anneal`: simulated annealing of the degree-weighted Ising model, whose lowest state has the
// greatest modularity.
#pragma once

#include "step/algorithm.h"

extern const Algorithm ising_anneal;
