// The plan of the search: which step runs when, and for how long.
#pragma once

#include "ring/grow/regrow.h"
#include "step/problem.h"

// Writes the best order found. The scores' reach is at least 1. `narration` may be NULL.
Ending search_order(const PairScores *scores, const Tuning *tuning, Narration *narration,
                    Progress *progress, Vertex *order);
