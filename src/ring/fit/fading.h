// Real data, whose weight fades with the lag and has no sharp k.
#pragma once

#include "ring/fit/fit.h"
#include "ring/fit/pilot.h"

// Whether rows of non-negative weights differ in coverage by more than chance.
bool fading_needs_balance(const Pilot *pilot);

// For a matrix too small to have a profile: takes it as a line if its weights fall all the way
// from the diagonal, and otherwise leaves the scoring as it was.
bool fading_try_line(Pilot *pilot, const FitHints *hints, bool *fits);

// Balances and mends a copy of the weights in `pool` where they need it, and weighs each lag.
bool fading_fit(Pilot *pilot, const FitHints *hints, Pool *pool, Fit *fit);
