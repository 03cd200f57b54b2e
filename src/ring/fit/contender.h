// One candidate for the order, with its own model and the record of how it was reached.
#pragma once

#include "ring/fit/model/prediction.h"
#include "step/learning.h"

typedef enum Origin {
    FROM_USER,
    FROM_MATCHING,
    FROM_AXIS,
    FROM_ANGLE,
    FROM_GROUPS,
    FROM_BEAM,
    FROM_PATH,
    FROM_ROWS
} Origin;

typedef struct Contender {
    Pool pool;
    Arrangement arrangement;
    Rng rng;
    Origin origin;
    size_t rounds; // of improving
    Prediction prediction;
    double gained; // in likelihood, in each of its last rounds
    bool finished; // its order is not to be moved
    bool favoured; // it wins close calls
    Learning learning;
    bool failed; // memory ran out
} Contender;

// In a seeded random order. `stream` sets it apart from the others.
bool contender_make(Contender *contender, const Affinity *affinity, uint64_t seed, size_t stream);

static inline bool contender_ok(const Contender *contender)
{
    return !contender->failed && !contender->pool.failed;
}

// Records the order as it stands.
void contender_tell(Contender *contender, LearningRule rule, const char *format, ...)
    PRINTF_LIKE(3, 4);

// Estimates the model, and sets the prediction.
void contender_judge(Contender *contender);

// One round of estimating the model and then moving at every scale.
void contender_improve(Contender *contender, const Vertex *neighbours);

// Turns the order so that it begins at `first`.
void contender_turn(Contender *contender, size_t first);

// The join of a line's two ends, or a ring's weakest.
typedef struct Closure {
    size_t first; // the place after it
    double share; // its weight, from 0 for that of any pair to 1 for that of the usual join
    double score; // in nats
} Closure;

Closure contender_closure(Contender *contender);

// Stochastic EM: draws an order from the posterior and estimates the model along it, in turn.
void contender_settle(Contender *contender, size_t passes);

// Replaces the order by one that stands for so many drawn from the posterior.
void contender_average(Contender *contender, size_t passes);

// From `count` observed points and then as many fitted ones, or from NULL.
Plot profile_plot(PlotPoint *points, size_t count, const char *y_label);
Plot arrangement_plot(const Arrangement *arrangement, Pool *pool);
