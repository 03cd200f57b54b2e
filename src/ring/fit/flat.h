// The paper's model: a band of k equal lags in independent noise.
#pragma once

#include "ring/fit/fit.h"
#include "ring/fit/pilot.h"

// Takes k and the laws from the pilot's order, as far as the hints leave them open.
void flat_estimate(Pilot *pilot, const FitHints *hints);

// Whether the profile is one clear step, as only a nearly right order of such a model gives.
bool flat_is_sharp(const Pilot *pilot);

// Whether weight fades with the lag, so that no k fits.
bool flat_is_refuted(const Pilot *pilot);

// From the values alone.
Guess flat_guess(const Pilot *pilot, const FitHints *hints);

// Solves and estimates in turn, from several guesses if the first finds no band.
bool flat_fit(Pilot *pilot, const FitHints *hints, Guess first);
