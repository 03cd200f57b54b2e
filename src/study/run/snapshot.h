// A copy of a run at one step. Figures draw from it, so the run may go on in another thread.
#pragma once

#include "graph/difference.h"
#include "study/run/run.h"

typedef struct Snapshot {
    Pool pool;
    const Instance *instance;
    const Algorithm *algorithm;
    Stage stage;   // for sides, the answer's order is sorted by side
    bool has_move; // false at step 0
    bool by_hand;  // the move is an edit of the user's
    Move move;
    bool edited; // the move is one of the user's edits
    Trace trace;
    double score;
    Difference difference; // all zero without a truth
} Snapshot;

// NULL if memory ran out.
Snapshot *snapshot_take(Run *run);
void snapshot_free(Snapshot *snapshot);
