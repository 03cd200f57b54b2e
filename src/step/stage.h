// The state of a run that people can see.
#pragma once

#include "graph/answer.h"
#include "graph/votes.h"
#include "graph/weights.h"
#include "step/move.h"
#include "step/plot.h"

typedef enum RunStatus {
    RUN_GOING,
    RUN_DONE,
    RUN_STOPPED, // by the algorithm's own rule
} RunStatus;

// A vertex's likeliest group, and the chance of that; NaN if it is not known.
typedef struct Belief {
    Label group;
    float chance;
} Belief;

// How many groups explain a graph best, and by what log-likelihood ratio against one.
typedef struct GroupEvidence {
    size_t count; // 0 if nothing has looked
    double evidence;
} GroupEvidence;

typedef struct Stage {
    Answer answer;
    RunStatus status;
    char reason[MOVE_SENTENCE_BYTES]; // why it ended

    uint64_t moves;
    uint64_t planned;     // how many moves the run should take, or 0 if unknown
    uint64_t phase_start; // the value of `moves` when the latest sweep or phase ended
    double beta;          // chains read it on every advance: the user may change it

    // Communities. Each pointer is NULL where the algorithm has no such thing.
    int8_t *spins;       // the running chain
    Votes samples;       // the m samples, as drawn; rows not yet drawn are zero
    size_t samples_done; // how many are drawn
    int8_t *alignment;   // samples.m of them: +1 kept, -1 negated, 0 not yet aligned
    Belief *beliefs;     // as they now run, and at the end the answer's
    size_t belief_groups;
    GroupEvidence groups;

    Plot plots[STAGE_PLOTS];
    Weights confidence; // how often each pair was an edge, from 0 to 1; dense, or n = 0
} Stage;

bool stage_clone(Stage *copy, Pool *pool, const Stage *stage);

static inline void stage_end_phase(Stage *stage)
{
    stage->phase_start = stage->moves;
}

// Call it within the last move. It ends the phase too.
void stage_finish(Stage *stage, RunStatus status, const char *format, ...) PRINTF_LIKE(3, 4);
