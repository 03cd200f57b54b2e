// The default run on a file whose score was learned: the steps that found its order, played back.
#pragma once

#include "step/algorithm.h"

extern const Algorithm learned_algorithm;
