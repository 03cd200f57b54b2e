// The mean weight at each of the first lags, and the single step that best describes it.
#pragma once

#include "graph/score.h"

enum { STEP_LAGS = 2 * LIMIT_K };

typedef struct StepProfile {
    size_t lags; // measured, from 1
    double count[STEP_LAGS + 1];
    double sum[STEP_LAGS + 1];
} StepProfile;

void step_profile_measure(StepProfile *profile, const Weights *weights, const Vertex *order,
                          Shape shape, size_t lags);

// Over the lags from 1 to k, as far as they were measured.
double step_profile_count(const StepProfile *profile, size_t k);
double step_profile_mean(const StepProfile *profile, size_t k);

// The pairs of the whole matrix.
typedef struct StepBackground {
    double count, mean, variance;
    bool counts; // their variance grows with their mean
} StepBackground;

// The k whose band differs most from the other pairs, on the side of `sign`.
size_t step_best_k(const StepProfile *profile, StepBackground all, double sign);

// What a step at k leaves unexplained, beyond what noise would, in units of one of its lags.
double step_misfit(const StepProfile *profile, StepBackground all, size_t k);
