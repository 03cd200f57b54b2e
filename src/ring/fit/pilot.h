// A quick solution under a guessed score, from which a better score is estimated.
#pragma once

#include "base/progress.h"
#include "ring/fit/extremes.h"
#include "ring/fit/profile.h"
#include "ring/fit/values.h"

typedef struct Pilot {
    Values values;     // of scoring.weights
    Extremes extremes; // of the observed weights
    Scoring scoring;
    Answer order;
    Profile profile;
    uint64_t seed;
    Progress *progress;
    Error *error;
} Pilot;

// Solves under the pilot's scoring, and measures the profile.
bool pilot_fly(Pilot *pilot);
void pilot_measure(Pilot *pilot);

// Improves the order at full effort.
bool pilot_refine(Pilot *pilot);

// In nats: how much less likely than 1 in the number of rings the band is in pure noise. Above 0,
// no order of noise would reach it.
double pilot_evidence(const Pilot *pilot);

// The excess of some lags over all pairs, in standard errors and on the side of the band.
double pilot_z(const Pilot *pilot, size_t first, size_t last);

// Whether the band is more than the same search finds among the same weights dealt out at random.
bool pilot_beats_noise(const Pilot *pilot, bool *beats);
