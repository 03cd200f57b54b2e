// The plan of the search: which step runs when, and for how long.
#pragma once

#include "ring/grow/regrow.h"
#include "step/problem.h"

// Tells the growth of an order that was found earlier. False if memory ran out.
bool search_retell(const PairScores *scores, const Vertex *order, uint64_t seed,
                   Narration *narration, Progress *progress);

// Writes the best order found. The scores' reach is at least 1. `narration` may be NULL.
Ending search_order(const PairScores *scores, const Tuning *tuning, Narration *narration,
                    Progress *progress, Vertex *order);
