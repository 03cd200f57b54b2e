// Weights as the tests for breaks and strays read them: each row's level taken out, wild values
// clipped, and the mean of far pairs at 0. The profile is their mean at each lag along an order.
#pragma once

#include <math.h>

#include "graph/answer.h"
#include "graph/weights.h"

// Lags beyond this add little to a test of one join.
enum { PROFILE_REACH = 32 };

typedef struct Contrast {
    const Weights *weights;
    float *factors; // by vertex; all 1 where the rows are best left as they are
    float low, high, background;
    double noise; // the variance of a far pair
    double
        counting; // the share of an adjacent pair's variance that counts with such noise would have
    size_t reach; // the profile is 0 beyond it; 0 if near pairs are no heavier than far ones
    double profile[PROFILE_REACH + 1], variance[PROFILE_REACH + 1];
} Contrast;

// Balances the rows, as counts of uneven coverage need, if that makes the band more even along
// the order. Distances and correlations have a scale of their own, and it does not. False if
// memory ran out.
bool contrast_make(Contrast *contrast, const Weights *weights, const Answer *order, Pool *pool);

// Measures the rest along the first `count` places of an order, within its pieces.
void contrast_measure(Contrast *contrast, const Answer *order, size_t count, Pool *scratch);

static inline float contrast_levelled(const Contrast *contrast, Vertex u, Vertex v, float weight)
{
    return weight * contrast->factors[u] * contrast->factors[v];
}

// NaN stays NaN.
static inline float contrast_of(const Contrast *contrast, Vertex u, Vertex v, float weight)
{
    const float value = contrast_levelled(contrast, u, v, weight);
    return (value > contrast->high  ? contrast->high
            : value < contrast->low ? contrast->low
                                    : value) -
           contrast->background;
}

static inline float contrast_at(const Contrast *contrast, Vertex u, Vertex v)
{
    return contrast_of(contrast, u, v, weights_at(contrast->weights, u, v));
}

// A weighted sum over some pairs, beside what the profile predicts for them.
typedef struct Support {
    double found, predicted;
    double variance; // of what is found, were the pairs independent and as predicted
    double squares;  // of the pairs' weights in the sum
} Support;

static inline void support_add(Support *support, const Contrast *contrast, size_t lag,
                               double weight, double found)
{
    if (!isnan(found)) {
        support->found += weight * found;
        support->predicted += weight * contrast->profile[lag];
        support->variance += weight * weight * contrast->variance[lag];
        support->squares += weight * weight;
    }
}

// 1 for pairs that follow the profile, and 0 for pairs like far ones. Unobserved ones get 1.
static inline double support_share(Support support)
{
    return support.predicted > 0 ? support.found / support.predicted : 1;
}

// How far the sum falls short, in standard deviations.
static inline double support_shortfall(Support support)
{
    return support.squares > 0 ? (support.predicted - support.found) / sqrt(support.variance) : 0;
}

// The pairs of the vertex at a place with its neighbours in its piece.
Support contrast_support(const Contrast *contrast, const Answer *order, size_t place);
