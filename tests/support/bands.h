// Rings and lines whose edges tests set by hand, and runs of Algorithm 1 on them.
#pragma once

#include "support/ring_case.h"

// Just the planted edges. The run starts at the true place k, and the truth is laid out in the
// direction that it takes, so the vertex at each true place should be placed there.
RingCase *planted_clean(size_t n, size_t k, Shape shape);

// Adds or removes the edge between two true places.
void planted_toggle(RingCase *planted, size_t p, size_t q);

// Runs Algorithm 1, watched, up to `step`. It closes any earlier run.
const Stage *planted_run(RingCase *planted, uint64_t step, Interventions interventions);
const Stage *planted_solve(RingCase *planted);

bool planted_is_exact(const RingCase *planted, const Answer *answer);
