// The thread that owns the run. The screen sends it orders, and collects moments.
#pragma once

#include "study/instruction.h"
#include "tui/moment.h"
#include "tui/view.h"

typedef struct Worker Worker;

typedef struct Breakpoint {
    BreakKind kind;
    char vertex[NAME_BYTES];
} Breakpoint;

typedef enum JourneyKind {
    JOURNEY_TO,     // to `step`
    JOURNEY_BY,     // `distance` moves
    JOURNEY_PLAY,   // the same, but only as far as it gets in one frame
    JOURNEY_PHASES, // `distance` sweeps or phases
    JOURNEY_WRONG,  // to the next wrong move in the direction of `distance`
} JourneyKind;

typedef struct Journey {
    JourneyKind kind;
    uint64_t step;
    int64_t distance;
    Breakpoint stop; // going forward
} Journey;

typedef enum Outcome {
    OUTCOME_QUIET,
    OUTCOME_BREAK,     // it stopped at the breakpoint
    OUTCOME_NO_WRONG,  // there is no further wrong move
    OUTCOME_CUT_SHORT, // a search was cancelled, and kept its best answer
    OUTCOME_CANCELLED, // the new settings were not opened
    OUTCOME_FAILED,    // the same, for the reason in `error`
} Outcome;

typedef enum WorkerState { WORKER_IDLE, WORKER_TRAVELLING, WORKER_OPENING } WorkerState;

typedef struct Report {
    WorkerState state;
    Moment *moment; // a new one, which the caller now holds, or NULL
    Outcome outcome;
    Error error;
} Report;

Worker *worker_start(Error *error);
void worker_stop(Worker *worker);

// Gives up any opening or JOURNEY_TO that is under way. `step` may be RUN_END or STEP_KEEP.
void worker_open(Worker *worker, const Settings *settings, uint64_t step);

// Send it when the worker is idle. JOURNEY_TO may also replace a journey that is under way.
void worker_travel(Worker *worker, const Journey *journey);

void worker_cancel(Worker *worker);

// What has happened since the last call. It waits until `deadline` for the worker to fall idle.
Report worker_collect(Worker *worker, double deadline);

const Progress *worker_progress(const Worker *worker);
