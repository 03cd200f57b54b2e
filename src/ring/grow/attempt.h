// One attempt at an order: paths are grown, tidied and pruned until they can be made whole.
#pragma once

#include "ring/grow/beam/extend_paths.h"
#include "ring/grow/local/prune.h"
#include "ring/grow/polish.h"

// What all the attempts of a search share.
typedef struct SearchContext {
    const PairScores *scores;
    const Beliefs *beliefs; // or NULL
    uint64_t seed;
    double effort;
    Progress *progress;
} SearchContext;

typedef struct Attempt {
    const PairScores *scores;
    Progress *progress;
    double effort;
    Rng rng;
    GrowthState growth;
    float *worth; // what each vertex has lately earned
    Paths paths;
    LocalSearch local_search;
    PaddedOrder padded, spare;
    bool failed; // memory ran out
} Attempt;

bool attempt_make(Attempt *attempt, Pool *pool, const SearchContext *plan, size_t stream);

// Each of these leaves a whole order on the padded order.

// From nothing. It settles for what it has once it has done `allowance` more work.
void attempt_grow(Attempt *attempt, double allowance);

// From the stretches of population[member] that are sound, and that another member shares. A pair
// that the whole population holds is rewarded with about `consensus_reward` nats.
void attempt_regrow(Attempt *attempt, const PaddedOrder *population, size_t population_size,
                    size_t member, double consensus_reward);

// From the first `count` vertices of `order`, which stay as they are.
void attempt_continue(Attempt *attempt, const Vertex *order, size_t count);

void attempt_anneal(Attempt *attempt, size_t sweeps);
void attempt_polish(Attempt *attempt, Narration *narration);

// Whether every link of the polished order is stronger than chance could make it.
bool attempt_is_sound(const Attempt *attempt);
