// The memetic phase: weak joins are grown again until that stops helping or the work is spent.
#pragma once

#include "ring/grow/population.h"

enum { LARGE = 20000 }; // vertices: so many that some join is always weak

typedef enum Ending {
    ENDING_LEVEL,    // there was nothing to search for
    ENDING_SOUND,    // no weak join is left
    ENDING_AGREED,   // a second order, grown independently, had nothing to add
    ENDING_SETTLED,  // regrowing the weak joins has stopped helping
    ENDING_SPENT,    // the effort ran out
    ENDING_HOPELESS, // independent attempts have nothing in common
    ENDING_CANCELLED,
    ENDING_NO_MEMORY,
} Ending;

// Empty, with the budget that this effort allows.
Population population_for(const PairScores *scores, uint64_t seed, double effort,
                          Progress *progress);

// Has the first `count` attempts grow orders, each with its share of the budget.
void grow_orders(Population *population, size_t count);

// For a population of one member.
Ending regrow(Population *population);

// A short search from `order`, on its own scores, with a share of the plan's effort. False if
// memory ran out.
bool regrow_order(PaddedOrder *order, const SearchContext *plan, double effort);
