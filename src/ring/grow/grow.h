// The default ring solver.
#pragma once

#include "step/algorithm.h"

extern const Algorithm grow_algorithm;
