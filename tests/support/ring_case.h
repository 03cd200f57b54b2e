// A ring problem built straight from a model.
#pragma once

#include "ring/model/model.h"
#include "step/timeline.h"

typedef struct RingCase {
    Pool pool;
    Weights weights;
    Names names;
    Answer truth;
    Problem problem;
    Timeline *timeline; // the latest run
} RingCase;

RingModel gaussian_ring(size_t n, size_t k, Shape shape, double mu);
RingModel poisson_ring(size_t n, size_t k, Shape shape, double mu, double nu);
RingModel bernoulli_ring(size_t n, size_t k, Shape shape, double p, double q);
RingModel small_world_ring(size_t n, size_t k, Shape shape, double eps);

// One of several families, signs and shares of missing pairs, by `variety`. The signal is weak.
RingModel varied_ring(size_t n, size_t k, Shape shape, size_t variety);

RingCase *ring_case_draw(RingModel model, uint64_t seed);
void ring_case_free(RingCase *ring);

// Runs to the end, and fails the test if the algorithm refuses.
const Stage *ring_case_solve(RingCase *ring, const Algorithm *algorithm, bool watched);

// Of the latest run: planted edges missed, and other edges found.
size_t ring_case_missed(RingCase *ring);
size_t ring_case_spurious(RingCase *ring);

// Lag weights that fall with distance, as those fitted to real data do.
void ring_case_taper(RingCase *ring);

// Steps a permutation on to the next in lexicographic order. False after the last.
bool next_order(Vertex *order, size_t n);
