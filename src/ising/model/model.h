// The block model's graph, and the Ising model on it. Weights count relative to their mean.
#pragma once

#include "base/progress.h"
#include "ising/model/neighbours.h"
#include "step/problem.h"

// Up to this size each pair has one draw of its own, so raising a or b only adds edges.
enum { SIBM_COUPLED_VERTICES = 1500 };

// Refuses an n past the limit or too small for the groups, and edge probabilities outside [0, 1].
// With 0 groups there are the paper's two sides, and n must be even.
bool sibm_check(const Sibm *model, size_t groups, Error *error);

// The title of the model, with its parameters.
void sibm_describe(const Sibm *model, char *text, size_t size);

// Checks the model first. The groups are as equal as n allows. The graph is sparse. The truth
// depends only on n and the seed.
bool sibm_draw(const Sibm *model, size_t groups, uint64_t seed, Pool *pool, Weights *graph,
               Answer *truth, Progress *progress, Error *error);

// Sets n, a and b from the counts of edges and triangles, always with a >= b > 0.
// Refuses a graph with no edges.
bool sibm_estimate(const Weights *graph, Sibm *model, Error *error);

// ln(n) / n, which turns a and b into probabilities and alpha into the repulsion of one pair.
static inline double sibm_scale(size_t n)
{
    return n ? log((double)n) / (double)n : 0;
}

// 0.6 beta (a + b): enough repulsion for a chain to leave the state of all +1.
double sibm_default_alpha(const Sibm *model);

// For the user's graph, once n, a and b are estimated: a beta at which its sides form, and
// enough samples to outvote a chain that sticks.
double sibm_default_beta(const Sibm *model);
enum { SIBM_GRAPH_SAMPLES = 15 };

// Minus the log of the unnormalised probability of `spins`, at the problem's own beta.
double ising_energy(const Problem *problem, const int8_t *spins);

// The same at any beta, from Blocks.agreement and the sum of the spins.
double sibm_energy(const Problem *problem, double beta, double agreement, double sum);

// How well the labels fit; higher is better. For votes: the sum of squares that they explain. For a
// graph: block_model_likelihood(), negated if the groups hold fewer edges than chance would give.
double ising_score(const Problem *problem, const Answer *answer);
