// The plan of the search: which step runs when, and for how long.
#pragma once

#include "ring/grow/narration.h"
#include "step/problem.h"

typedef enum Ending {
    ENDING_LEVEL,    // there was nothing to search for
    ENDING_SOUND,    // no weak join is left
    ENDING_AGREED,   // a second order, grown independently, had nothing to add
    ENDING_SETTLED,  // regrowing the weak joins has stopped helping
    ENDING_SPENT,    // the effort ran out
    ENDING_HOPELESS, // independent attempts have nothing in common
    ENDING_CANCELLED,
    ENDING_NO_MEMORY,
} Ending;

// Writes the best order found. The field's reach is at least 1. `narration` may be NULL.
Ending search_order(const PairScores *scores, const Tuning *tuning, Narration *narration,
                    Progress *progress, Vertex *order);
