// The case of the model that the papers study: a band of k equal lags in independent Gaussian,
// Poisson or Bernoulli noise. Its exact likelihood lets `grow` find far fainter bands than a
// learned score could, so it is tried first, from what the histogram of the weights suggests.
#pragma once

#include "base/progress.h"
#include "ring/fit/hints.h"
#include "ring/fit/step_profile.h"
#include "ring/fit/values.h"

typedef struct FlatFit {
    const Values *values;
    const FitHints *hints;
    Progress *progress;
    Error *error;

    Scoring scoring;
    Answer order;
    StepProfile profile;
    double evidence; // in nats: above 0, no order of noise would have such a band
    double misfit;   // see step_misfit()
} FlatFit;

// Takes k and the laws from the order, as far as the hints leave them open.
void flat_estimate(FlatFit *flat);

// From the values alone.
Guess flat_guess(const FlatFit *flat);

// Solves under the guess, and estimates again.
bool flat_solve(FlatFit *flat, Guess guess);

// A search fills whatever band it is given, so each k seems to confirm itself. This solves at the
// k nearby, and keeps the likeliest.
bool flat_compare_k(FlatFit *flat);

// Ring or line, whichever is likelier.
bool flat_choose_shape(FlatFit *flat, bool may_search);

// Whether each vertex has so much evidence for its place that no other k could fill the band as
// well.
bool flat_is_settled(const FlatFit *flat);
