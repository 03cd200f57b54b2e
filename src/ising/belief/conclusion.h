// From the best fixed point to the answer, with the number of groups that was asked for.
#pragma once

#include "ising/belief/restarts.h"
#include "step/stage.h"

// Sets the answer's labels or sides to the likeliest groups, and sorts it.
void conclusion_label(Answer *answer, const Belief *beliefs);

// Finishes the run. `direct` holds the best beliefs found with just the wanted number of groups.
void conclusion_draw(const Restarts *restarts, const MessageGraph *graph, const Belief *direct,
                     Stage *stage);
