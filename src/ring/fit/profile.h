// What an order reveals: the mean weight at each lag, and how well each place is joined.
#pragma once

#include "graph/score.h"

enum { PROFILE_LAGS = 2 * LIMIT_K };

typedef struct Profile {
    size_t lags; // measured, from 1
    double count[PROFILE_LAGS + 1];
    double sum[PROFILE_LAGS + 1];
} Profile;

// Takes the order as a ring.
void profile_measure(Profile *profile, const Weights *weights, const Answer *order, size_t lags);

// Over the lags from first to last that were measured; 0 if they hold no pair.
double profile_count(const Profile *profile, size_t first, size_t last);
double profile_mean(const Profile *profile, size_t first, size_t last);

// The k whose band differs most from the rest of the `pairs`, whose mean is `background`, on the
// side of `sign`.
size_t profile_best_k(const Profile *profile, double background, double sign, size_t most_k,
                      double pairs);

// Counts the stretches of the ring where the edges across a place carry less than `share` of
// the usual excess over `background`. False if memory ran out.
bool profile_count_breaks(const Scoring *scoring, const Answer *order, double background,
                          double share, size_t *breaks);
