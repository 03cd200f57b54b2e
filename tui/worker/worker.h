// The thread that owns the run. The screen sends it orders, and collects moments.
#pragma once

#include "study/script/instruction.h"
#include "tui/views/view.h"
#include "tui/worker/moment.h"

typedef struct Worker Worker;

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

typedef enum WorkerState { WORKER_IDLE, WORKER_TRAVELLING, WORKER_OPENING } WorkerState;

typedef struct WorkerReport {
    WorkerState state;
    Moment *moment; // a new one, which the caller now holds, or NULL
    WorkerOutcome outcome;
    Error error;
} WorkerReport;

Worker *worker_start(Error *error);
void worker_stop(Worker *worker);

// Gives up any opening or JOURNEY_TO that is under way. `step` may be RUN_END or STEP_KEEP.
void worker_open(Worker *worker, const Settings *settings, uint64_t step);

// Send it when the worker is idle. JOURNEY_TO may also replace a journey that is under way.
void worker_travel(Worker *worker, const Seek *seek);

void worker_cancel(Worker *worker);

// What has happened since the last call. It waits until `deadline` for the worker to fall idle.
WorkerReport worker_collect(Worker *worker, double deadline);

const Progress *worker_progress(const Worker *worker);
