// The three events on which the proof of Theorem 3 shows that Algorithm 1 succeeds.
#pragma once

#include "ring/common/best_pairs.h"
#include "ring/diagnosis/edge_change.h"

typedef enum EventId {
    EVENT_A, // no wrong edge touches the start or its true neighbours
    EVENT_B, // at most one wrong edge touches any one vertex and its true neighbours
    EVENT_C, // no spurious edge joins vertices k + 1 apart
    EVENT_COUNT,
} EventId;

typedef struct ProofEvent {
    size_t failures; // wrong edges for A and C; vertices for B
    bool to_blame;   // blamed edges alone make it fail

    // An edge, or for B a vertex twice: one to blame, or else the nearest to the mistake.
    Pair where;
} ProofEvent;

typedef struct GreedyMistake {
    const BestPairs *graph;
    const Answer *truth;
    size_t k;
    Vertex start;
    Vertex mistake; // the anchor of the move that went wrong
    const EdgeChange *blamed;
} GreedyMistake;

// Running out of memory sticks in `scratch`.
void events_check(ProofEvent events[EVENT_COUNT], Pool *scratch, const GreedyMistake *mistake);
