// Orders grown independently, which then mend one another. Their mistakes are mostly in different
// places, so what two of them share can be trusted, and only the rest need be grown again.
#pragma once

#include "ring/grow/attempt.h"

// Two attempts work at a time, each with its own random stream, and their results are taken in
// turn. The threads therefore change nothing.
enum { POPULATION_ATTEMPTS = 2, POPULATION_MOST = 48 };

typedef struct Population {
    SearchContext plan;
    Narration *narration; // told of each gain in the best order
    double budget;        // of work
    Pool pool;
    Attempt attempts[POPULATION_ATTEMPTS]; // each is made when first needed
    PaddedOrder best;
    PaddedOrder members[POPULATION_MOST];
    size_t size;
    bool failed; // memory ran out
} Population;

// NULL if memory ran out.
Attempt *population_attempt(Population *population, size_t which);

// Has the first `count` attempts grow orders from nothing, with `allowance` work each.
// All are polished, except that the very first is left for the narration to watch, if there is one.
void population_grow(Population *population, size_t count, double allowance);

// Crosses a whole order with the best, or makes it the best if it is the first. Returns the gain.
double population_offer(Population *population, PaddedOrder *order);

// Makes an attempt's order a member, and offers it.
void population_admit(Population *population, size_t which);

// Regrows two members, from `first`. Returns what the best order gained.
double population_regrow(Population *population, size_t first, double consensus_reward);

// The share of the first member's neighbours that lie far apart in the second.
double population_disagreement(const Population *population);

double population_work(const Population *population);
bool population_has_failed(const Population *population);
