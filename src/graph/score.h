// The score of an order: the sum of L over its edges, each weighted by its lag.
#pragma once

#include "base/limits.h"
#include "graph/answer.h"
#include "graph/likelihood.h"
#include "graph/weights.h"

typedef struct Band {
    size_t k; // an answer's edges are the pairs at most k apart
    Shape shape;
    size_t reach;           // the score counts lags 1 to reach, and 2 * reach < n
    float lag[LIMIT_K + 1]; // their weights, from lag[1]; never rising
} Band;

typedef struct Scoring {
    const Weights *weights;
    Likelihood likelihood;
    Band band;
} Scoring;

// The paper's band: reach k, every weight 1.
Band band_flat(size_t k, Shape shape);

// How many edges an order of n vertices has.
size_t band_edge_count(const Band *band, size_t n);

// 0 beyond the reach.
static inline double band_lag_weight(const Band *band, size_t lag)
{
    return lag <= band->reach ? band->lag[lag] : 0;
}

static inline double score_pair(const Scoring *scoring, Vertex u, Vertex v)
{
    return likelihood_of(&scoring->likelihood, weights_at(scoring->weights, u, v));
}

// What `v` would add to an order's score by following the place `last` and those linked before it.
double score_gain(const Scoring *scoring, const Answer *answer, size_t last, Vertex v);

// The part of an order's score from edges that start at the places first to end - 1.
double score_places(const Scoring *scoring, const Answer *answer, size_t first, size_t end);

// The score of an order or of a set of edges.
double score_answer(const Scoring *scoring, const Answer *answer);

// An order's score is the sum over blocks of places, which a caller may cache.
enum { SCORE_BLOCK = 1024 };
double score_block(const Scoring *scoring, const Answer *answer, size_t block);
