// Algorithm 1 of Ding, Wu, Xu and Yang, "Consistent recovery threshold of hidden nearest neighbor
// graphs". Its first move checks the start, its second orders the start's neighbours at the
// places 0 to 2k, and each later move fills the next place.
#pragma once

#include "step/algorithm.h"

extern const Algorithm greedy_algorithm;
