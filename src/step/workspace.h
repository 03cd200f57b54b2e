// What an algorithm is given to work with, and how far it is asked to go.
#pragma once

#include "base/progress.h"
#include "step/problem.h"
#include "step/stage.h"

typedef struct Workspace {
    const Problem *problem;
    Stage *stage; // its answer is made: the input's order, with nothing decided
    Pool *state;  // all that moves change. Allocate in `start` only.
    Pool *tables; // what never changes, and scratch that no later move reads
    Progress *progress;
    Error *error;
} Workspace;

// The outcome may not depend on how a run is cut into paces.
typedef struct Pace {
    uint64_t moves; // make this many, or fewer at the end of the run or when cancelled
    bool one_phase; // stop at the end of a sweep or phase too
    Move *record;   // describe the move here; only with moves == 1
    Vertex forced;  // the candidate that the user chose, or NO_VERTEX; only with moves == 1
    Progress *progress;
} Pace;
