// The hidden-ring models, and instances drawn from them.
#pragma once

#include "base/progress.h"
#include "graph/score.h"

typedef struct RingModel {
    size_t n, k;
    Shape shape;
    Likelihood likelihood;
    double missing; // the chance that a pair is unobserved
    double eps;     // the small world's rewiring, or NaN in the other models
} RingModel;

// Bernoulli with q = 2 eps k / (n - 1) and p = 1 - eps + q.
Likelihood ring_small_world(size_t n, size_t k, double eps);

// Whether its instances are stored as sparse rows.
bool ring_is_sparse(const RingModel *model);

// With one seed, the truth and the underlying noise stay the same as the signal changes.
bool ring_draw(const RingModel *model, uint64_t seed, Pool *pool, Weights *weights, Answer *truth,
               Progress *progress, Error *error);
