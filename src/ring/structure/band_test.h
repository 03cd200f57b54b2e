// Whether there is an order at all: a test of "each row has its own level, and nothing else".
//
// A search picks the best of n! / 2 orders, so it finds some band in any noise. The test takes the
// chance of so good a band along one fixed order, and multiplies it by the number of orders
// (Bonferroni's bound). It therefore holds whichever search made the order, and needs no replicas.
#pragma once

#include "graph/answer.h"
#include "graph/weights.h"

// With fewer, the rows' levels explain nearly any matrix.
enum { FEWEST_FOR_A_BAND = 5 };

// `sign` is -1 where light weights mean close. Running out of memory sticks in the pool.
bool band_beats_noise(const Weights *weights, const Answer *order, double sign, Pool *scratch);

// The logarithm of the number of orders, counting as one those that differ only within blocks of
// places. If a score is a true log-likelihood ratio, noise lets the best order beat this by t with
// a chance of at most exp(-t).
double log_order_count(size_t n, size_t block, Shape shape);
