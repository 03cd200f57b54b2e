// What every kind of hand-built problem needs. Any failure fails the test.
#pragma once

#include "graph/difference.h"
#include "step/timeline.h"

// Closes `*timeline` if it is open, runs the algorithm into it, and goes to `step`.
const Stage *rerun(Timeline **timeline, const Algorithm *algorithm, const Problem *problem,
                   bool watched, Interventions interventions, uint64_t step);

// With no lists.
Difference count_difference(const Answer *truth, const Answer *answer, size_t k);
