// The block model's graph, and the Ising model on it.
#pragma once

#include "base/progress.h"
#include "step/problem.h"

// Refuses an odd n and edge probabilities above 1. The graph is sparse.
bool sibm_draw(const Sibm *model, uint64_t seed, Pool *pool, Weights *graph, Answer *truth,
               Progress *progress, Error *error);

// Sets n, a and b from the counts of edges and triangles.
bool sibm_estimate(const Weights *graph, Sibm *model, Error *error);

// 0.6 beta (a + b): enough repulsion for a chain to leave the state of all +1.
double sibm_default_alpha(const Sibm *model);

// Minus the log of the unnormalised probability of `spins`, at the problem's own beta.
double ising_energy(const Problem *problem, const int8_t *spins);

// How well `sides` fit the graph or the votes. Higher is better, and negation changes nothing.
double ising_score(const Problem *problem, const int8_t *sides);
