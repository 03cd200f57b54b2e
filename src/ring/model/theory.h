// What Ding, Wu, Xu and Yang predict for a hidden ring.
// The figures mean nothing for an empirical likelihood, which has no laws.
#pragma once

#include "ring/model/model.h"

// A margin is above 1 where its goal is possible as n grows. Divergences and margins may be
// infinite, and are NaN where they do not apply.
typedef struct RingTheory {
    double alpha; // Renyi's divergence of order 1/2, with the unobserved pairs counted
    double kl;    // D(P || Q), likewise
    double snr;   // Gaussian: s = (mu - nu)^2 / (2 ln n)

    double exact_margin;        // 2 alpha / ln n, or alpha / ln n for k = 1
    double almost_exact_margin; // k D / ln n

    double lp_margin;        // exact recovery by the 2k-factor LP or ILP
    double threshold_margin; // almost exact recovery by thresholding; 0 if pairs are unobserved

    // The small world. The last two need every pair to be observed.
    double greedy_margin;     // exact recovery by Algorithm 1, for k >= 2
    double neighbours_margin; // almost exact recovery by common neighbours
    double exact_eps;         // exact recovery needs eps well below this
    double almost_exact_eps;  // almost exact recovery needs eps below this
} RingTheory;

// Closed forms only, so it is cheap.
RingTheory ring_theory(const RingModel *model);

// The band's eigengap over the norm of the noise. Spectral ordering is safe well above 1.
double ring_spectral_margin(const RingModel *model);

// How many of the cheapest errors are expected to beat the truth at this n: swaps of neighbours,
// or for k = 1 reversed and moved stretches. A tie counts as half.
double ring_expected_errors(const RingModel *model);

// The chance that the maximum likelihood estimate is exact: that no such error beats the truth, nor
// for k = 2 a reversed or moved stretch.
double ring_exact_chance(const RingModel *model);

// The chance that Algorithm 1 is exact on a small world, to within about 0.07. NaN where it does
// not apply.
double ring_greedy_chance(const RingModel *model);
