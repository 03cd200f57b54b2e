// The best-scoring order is not quite the one with most edges right: it has been fitted to the
// noise. Under a true law, the chance of each pair can be estimated, and the sum of those chances
// is a second field to search.
#pragma once

#include "base/random.h"
#include "ring/grow/sharpen.h"
#include "ring/grow/strip.h"

typedef struct Verdict {
    Weights chances;
    Scoring scoring;
    Field field; // its gains, over its stretch, count edges
    bool made;   // false if the order leaves too little in doubt
} Verdict;

// From belief propagation, which is all but exact when k = 1. Both are false if memory ran out.
bool verdict_from_beliefs(Verdict *verdict, Pool *pool, const Field *field, const Beliefs *beliefs,
                          uint64_t seed);

// Orders to draw samples near.
typedef struct Jury {
    const Strip *best, *others;
    size_t other_count;
    size_t samples; // in all
    Strip *walker;  // scratch
    Rng *rng;
    Progress *progress;
} Jury;

// From samples of the posterior.
bool verdict_from_samples(Verdict *verdict, Pool *pool, const Jury *jury);
