// The function of the weight that the score is linear in, as in Goodman's association model. Normal
// scores are a safe first choice; given an order, the weights show which function tells most.
#pragma once

#include "ring/fit/model/arrangement.h"

// Replaces the affinity's scores if the order shows clearly better ones, and says whether it did.
// The arrangement's model is then out of date.
bool link_learn(Affinity *affinity, const Arrangement *arrangement);
