// An order with the model that was fitted along it. A pair of weight s at lag d scores
// s gain(d) - b b' cost(d), where b and b' are the biases of its rows. A missing pair scores 0.
#pragma once

#include "graph/places.h"
#include "ring/fit/model/affinity.h"
#include "ring/fit/model/constants.h"

// Each table is indexed by a difference of places, of either sign, and is 0 for 2 BLOCK lags past
// the greatest reach.
typedef struct Kernel {
    float *gain, *cost;
} Kernel;

// The mean weight against the lag, in bins.
typedef struct LagProfile {
    size_t count;
    float lag[MOST_BINS]; // the middle of each
    float observed[MOST_BINS], fitted[MOST_BINS];
} LagProfile;

typedef struct Arrangement {
    const Affinity *affinity;
    size_t n;
    Shape shape;
    Vertex *order, *position;
    float *bias;    // of each vertex
    float *bias_at; // the same by place

    size_t reach; // the score is 0 past this lag
    size_t most_reach;
    size_t trusted_reach; // the next estimate of the score stops here
    Kernel score;
    Kernel step;     // what a pair gains when the vertex at difference 0 moves one place on
    Kernel stretch;  // what it gains when its lag grows by one
    float *mean;     // fitted, for biases of 1, up to most_reach
    double far_mean; // past that
    LagProfile profile;
    double poisson_fit; // the log-likelihood of counts, up to a constant of the data
    double information; // the score that the model expects, in nats for each vertex
} Arrangement;

// In the input's order, with no model yet.
bool arrangement_make(Arrangement *arrangement, Pool *pool, const Affinity *affinity);
void arrangement_copy(Arrangement *copy, const Arrangement *arrangement);

static inline void arrangement_put(Arrangement *arrangement, size_t place, Vertex v)
{
    arrangement->order[place] = v;
    arrangement->position[v] = (Vertex)place;
    arrangement->bias_at[place] = arrangement->bias[v];
}

// The order is read from `first` on, and round the seam. It is not the arrangement's own.
void arrangement_set_order(Arrangement *arrangement, const Vertex *order, size_t first);

// Takes gain and cost for the lags 1 to reach.
void arrangement_set_score(Arrangement *arrangement, const double *gain, const double *cost,
                           size_t reach);

static inline size_t arrangement_last_lag(const Arrangement *arrangement)
{
    return arrangement->shape == SHAPE_RING ? arrangement->n / 2 : arrangement->n - 1;
}

static inline Kernel kernel_from(Kernel kernel, ptrdiff_t difference)
{
    return (Kernel){kernel.gain + difference, kernel.cost + difference};
}

// Places from `first`, which may lie up to one turn outside 0 to n - 1. Those of a line are cut off
// at its ends, and those of a ring go round.
typedef struct PlaceRange {
    ptrdiff_t first;
    size_t count;
} PlaceRange;

// The parts of a range that exist. `skipped` is how far into the range each begins.
typedef struct RangeParts {
    size_t count;
    struct {
        size_t first, count, skipped;
    } at[2];
} RangeParts;

RangeParts arrangement_parts(const Arrangement *arrangement, PlaceRange range);

// The score of v's pairs with a range of places, the ith of which takes entry i of the kernel.
double arrangement_sum(const Arrangement *arrangement, Vertex v, PlaceRange range, Kernel kernel);

// Writes v's weights with a range of places, and NaN for places that do not exist.
void arrangement_read(const Arrangement *arrangement, Vertex v, PlaceRange range, float *weights);

// For each place p, the score of the pairs from before p to p + skip or after, each taken as `skip`
// closer than it is. Only lags up to `reach` count.
void arrangement_spans(const Arrangement *arrangement, Kernel kernel, size_t reach, size_t skip,
                       double *spans);

// The flat band that is most like the score, and what it leaves out, in units of one of its lags.
typedef struct NearestStep {
    size_t k;
    double misfit;
} NearestStep;

NearestStep arrangement_step(const Arrangement *arrangement);
