// Whether one line describes the data. A lattice, a cloud of points and the correlations of
// independent variables all show a band along their best order, but it is one direction of several.
#pragma once

#include "ring/structure/contrast.h"
#include "ring/structure/nearest.h"

// Smooth weights on a ring have up to this many large eigenvalues.
enum { RING_DIMENSION = 4 };

// 1 if the order, with its pieces, describes the data. Otherwise an estimate of how many
// directions there are, at least 2. Running out of memory sticks in the pool.
double dimension_estimate(const Contrast *contrast, const Nearest *nearest, const Answer *order,
                          Pool *scratch);

// A stricter test, which tells a line from a round cluster too small to show its shape in hops.
bool dimension_is_plainly_one(const Contrast *contrast, const Answer *order, Pool *scratch);
