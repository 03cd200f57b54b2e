// An order read as runs that are right in themselves, with a jump from each to the next.
#pragma once

#include "graph/score.h"

// Places whose vertices follow each other in the truth too, in either direction. On a ring a run
// may pass the seam.
typedef struct RightRun {
    size_t first, length;
} RightRun;

typedef struct RunJump {
    Vertex vertices[2];    // the last of one run, and the first of the next
    size_t run_length;     // of the run that it leaves
    size_t distance;       // between the two in the truth
    Vertex due;            // what the truth has next, or NO_VERTEX at the end of a line
    bool due_was_taken;    // the answer has it at an earlier place
    double gain, due_gain; // what each adds to the score after this run
    Edge missed, spurious;
} RunJump;

typedef struct Runs {
    RightRun *at; // in the answer's order
    size_t count, longest;
    RunJump *jumps; // the farthest first
    size_t jump_count;
} Runs;

// Vertices that are not placed are in no run. False if memory ran out.
bool runs_find(Runs *runs, Pool *pool, const Scoring *scoring, const Answer *truth,
               const Answer *answer);
