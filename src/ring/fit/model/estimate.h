// The model along an order, by Wedderburn's quasi-likelihood. A pair at lag d has mean b b' f(d),
// and its weight counts by gain(d), which falls as ln f does, over the noise at the scale of d.
// Where cells repeat one another that noise is large, so each lag counts by what is new in it.
#pragma once

#include "ring/fit/model/arrangement.h"

// Sets the profile and the score, after moving the biases towards their best values `rounds` times.
// False if memory ran out.
bool estimate_model(Arrangement *arrangement, size_t rounds);
