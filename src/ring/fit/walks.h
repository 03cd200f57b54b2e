// Rivals for data whose rows change smoothly along the order. Its cells are not independent, so the
// score that was learned may not be the best guide to the fine order.
#pragma once

#include "ring/fit/race.h"

// `ratio` is walk_ratio() along the best order.
void walks_try(Race *race, double ratio);
