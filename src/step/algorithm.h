// An algorithm is written once, in one of two forms, and holds no code for going back.
//
// A chain has cheap moves and sets `start` and `advance`. The timeline goes back by restoring
// its `state` pool and replaying. A search is one function that enters its moves in a journal.
#pragma once

#include "base/progress.h"
#include "step/journal.h"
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

typedef struct Algorithm {
    const char *name;         // "greedy"
    const char *title;        // "Algorithm 1"
    const char *summary;      // one sentence
    const char *const *rules; // its steps in words
    size_t rule_count;
    unsigned problems; // a bit for each ProblemKind that it solves: SOLVES(kind)
    AnswerKind answer;
    bool takes_start; // it honours tuning.start
    bool takes_beta;  // it honours stage->beta

    // Optional, and quick: says why it cannot take this problem.
    bool (*accepts)(const Problem *problem, Error *error);

    // Returns the chain's state, or NULL with the error set.
    void *(*start)(const Workspace *workspace);
    // Makes at least one move, and counts each in stage->moves.
    void (*advance)(void *state, const Pace *pace);

    // Ends with journal_finish(). When cancelled, it finishes with its best answer so far.
    bool (*search)(const Problem *problem, Journal *journal, Progress *progress, Error *error);
} Algorithm;

#define SOLVES(kind) (1U << (kind))
