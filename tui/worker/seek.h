// Taking a run to another step, on the worker's thread.
#pragma once

#include "study/run/run.h"
#include "study/script/instruction.h"

typedef struct Breakpoint {
    BreakKind kind;
    char vertex[NAME_BYTES];
} Breakpoint;

typedef enum SeekKind {
    SEEKING_TO,     // to `step`
    SEEKING_BY,     // `distance` moves
    SEEKING_PLAY,   // the same, but only as far as it gets in one frame
    SEEKING_PHASES, // `distance` sweeps or phases
    SEEKING_WRONG,  // to the next wrong move in the direction of `distance`
} SeekKind;

typedef struct Seek {
    SeekKind kind;
    uint64_t step;
    int64_t distance;
    Breakpoint stop; // going forward
} Seek;

typedef enum WorkerOutcome {
    WORK_QUIET,
    WORK_BREAK,     // it stopped at the breakpoint
    WORK_NO_WRONG,  // there is no further wrong move
    WORK_CUT_SHORT, // a search was cancelled, and kept its best answer
    WORK_CANCELLED, // the new settings were not opened
    WORK_FAILED,    // the same, for the reason in `error`
} WorkerOutcome;

typedef struct Seeker {
    Run *run;
    Progress *progress;

    // Called now and then on a long way forward, so that the screen can follow.
    void (*show)(void *context);
    void *context;
} Seeker;

WorkerOutcome seek_make(const Seeker *seeker, const Seek *seek);
