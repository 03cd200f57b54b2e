// Which wrong edges led Algorithm 1 astray, and which events of the proof of Theorem 3 failed.
#pragma once

#include "ring/diagnosis/proof_events.h"
#include "ring/greedy/rules.h"

typedef struct Blame {
    uint64_t stop_step; // 0 if the run did not stop
    GreedyRule stop_rule;

    // The rest needs a truth. The mistake is the first move that left it, or else the stop.
    uint64_t mistake_step;
    GreedyRule mistake_rule;
    Vertex anchor;
    Vertex right;     // what Step 2 should have placed, or NO_VERTEX
    bool past_line;   // the truth is a line, and the rule looked beyond its end
    bool near_finish; // fewer than k + 2 vertices were left, too few for the case |U| = 0

    // The edges that the rules consulted and found wrong: red are missing, blue spurious.
    EdgeChange edges;
    ProofEvent events[EVENT_COUNT];
} Blame;

// `answer` is where a run of Algorithm 1 ended, and is not the truth. `truth` may be NULL.
bool blame_find(Blame *blame, Pool *pool, const Scoring *scoring, uint64_t seed,
                const Answer *truth, const Answer *answer, Progress *progress, Error *error);
