// The algorithms for a hidden ring or line.
#pragma once

#include "step/algorithm.h"

// In the order that menus show them, the default first. NULL ends the list.
extern const Algorithm *const ring_algorithms[];
