// The best-scoring order is not quite the one with most edges right: it has been fitted to the
// noise. Under a true law, the chance of each pair can be estimated, and the sum of those chances
// is a second set of scores to search.
#pragma once

#include "base/random.h"
#include "ring/grow/local/belief_propagation.h"
#include "ring/grow/local/padded_order.h"

typedef struct EdgeMarginals {
    Weights chances;
    Scoring scoring;
    PairScores scores; // its gains, over its stretch, count edges
    bool made;         // false if the order leaves too little in doubt
} EdgeMarginals;

// From belief propagation, which is all but exact when k = 1. Both are false if memory ran out.
bool marginals_from_beliefs(EdgeMarginals *marginals, Pool *pool, const PairScores *scores,
                            const Beliefs *beliefs, uint64_t seed);

// Orders to draw samples near.
typedef struct PosteriorSampler {
    const PaddedOrder *best, *others;
    size_t other_count;
    size_t samples;      // in all
    PaddedOrder *walker; // scratch
    Rng *rng;
    Progress *progress;
} PosteriorSampler;

// From samples of the posterior.
bool marginals_from_samples(EdgeMarginals *marginals, Pool *pool, const PosteriorSampler *sampler);
