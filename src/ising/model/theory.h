// What Ye predicts for the Stochastic Ising Block Model, in that paper's units.
#pragma once

#include "step/problem.h"

// A margin is above 1 where its condition holds.
typedef struct SibmTheory {
    double graph_margin; // (sqrt a - sqrt b) / sqrt 2: the graph itself determines the sides
    double phase_margin; // alpha / (b beta): samples lie near the sides, not near all +1

    // NaN where the graph's margin is below 1, for then no number of samples is enough.
    double beta_star;
    double m_star;        // a whole number; infinite at beta = 0
    double sample_margin; // floor((m + 1) / 2) beta / beta*, or 0 where there is no beta*

    double g; // one sample has about n^g wrong spins

    // At this n.
    double order_margin;  // samples take sides at all, and are not independent coin tosses
    double escape_margin; // alpha over beta (a + b) / 2: no chain stays caught at all +1
} SibmTheory;

// Means over the random graph at this n. They hold where the phase margin is above 1.
typedef struct SibmForecast {
    double flips;         // the sum of each spin's chance of being wrong while all others are right
    double distance;      // wrong spins in one sample, when wrong neighbours weaken the field too
    double sample_chance; // that one sample is exact
    double misplaced;     // wrong vertices after the vote of m samples
    double exact_chance;  // that the vote is exact
} SibmForecast;

// Closed forms only, so it is cheap.
SibmTheory sibm_theory(const Sibm *model);

SibmForecast sibm_forecast(const Sibm *model);

// The a at which the graph's margin is 1.
double sibm_critical_a(double b);
