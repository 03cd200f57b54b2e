// The estimators that the paper discusses, and the posterior sampler.
#pragma once

#include "step/algorithm.h"

extern const Algorithm order_gibbs_algorithm;
extern const Algorithm exact_algorithm;
extern const Algorithm threshold_algorithm;
extern const Algorithm lp_algorithm;
extern const Algorithm ilp_algorithm;
extern const Algorithm spectral_algorithm;
extern const Algorithm neighbours_algorithm;
