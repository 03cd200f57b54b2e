// The default ring solver.
#pragma once

#include "step/algorithm.h"

extern const Algorithm grow_algorithm;

// The same search with no journal. `answer` is an order of the right size, made by the caller;
// it may be tuning->start. When cancelled, it gives the best order so far.
bool grow_order(const Scoring *scoring, const Tuning *tuning, Answer *answer, Progress *progress,
                Error *error);
