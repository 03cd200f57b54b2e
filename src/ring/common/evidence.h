// Weights as evidence for an edge. A pair's gain is its weight's distance from the mean of Q,
// counted towards P, so more is always better and L = unit * gain + base.
#pragma once

#include "base/progress.h"
#include "step/problem.h"

typedef struct Evidence {
    const Weights *weights;
    size_t n;
    float sign;       // -1 where P lies below Q
    float centre;     // the mean of Q
    float unobserved; // the gain at which L = 0
    double unit, base;
    uint64_t tie_key;
} Evidence;

Evidence evidence_make(const Problem *problem);

static inline float evidence_gain(const Evidence *evidence, float weight)
{
    const float gain = evidence->sign * (weight - evidence->centre);
    return isnan(weight) ? evidence->unobserved : gain;
}

static inline float evidence_at(const Evidence *evidence, Vertex u, Vertex v)
{
    return evidence_gain(evidence, weights_at(evidence->weights, u, v));
}

// A seeded rank that settles ties between pairs.
static inline uint64_t evidence_tie(const Evidence *evidence, Vertex u, Vertex v)
{
    return pair_hash(evidence->tie_key, u, v);
}

// All n weights of a row. A sparse row is spread out into `buffer`.
Row evidence_whole_row(const Evidence *evidence, Vertex u, float *buffer);

// All n gains of a row.
void evidence_gains(const Evidence *evidence, Vertex u, float *gains);
