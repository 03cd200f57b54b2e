// `belief`: belief propagation on the degree-corrected block model, which learns its parameters
// by expectation-maximisation, and the number of groups from the evidence.
#pragma once

#include "step/algorithm.h"

extern const Algorithm ising_belief;
