// The thread that owns the run. The screen sends it requests, and collects moments.
#pragma once

#include "tui/worker/moment.h"
#include "tui/worker/seek.h"

typedef struct Worker Worker;

// Steps that an opening may go to, besides a number and RUN_END.
#define STEP_KEEP (RUN_END - 1)     // the same step, or the end if the run was there
#define STEP_SAME_END (RUN_END - 2) // the start, or the end if the run was there

typedef enum WorkerState { WORKER_IDLE, WORKER_SEEKING, WORKER_OPENING } WorkerState;

typedef struct WorkerReport {
    WorkerState state;
    Moment *moment; // a new one, which the caller now holds, or NULL
    WorkerOutcome outcome;
    Error error;
} WorkerReport;

Worker *worker_start(Error *error);
void worker_stop(Worker *worker);

// Gives up any opening or SEEKING_TO that is under way. `step` may be RUN_END or STEP_KEEP.
void worker_open(Worker *worker, const Settings *settings, uint64_t step);

// Send it when the worker is idle. SEEKING_TO may also replace a seek that is under way.
void worker_seek(Worker *worker, const Seek *seek);

void worker_cancel(Worker *worker);

// What has happened since the last call. It waits until `deadline` for the worker to fall idle.
WorkerReport worker_collect(Worker *worker, double deadline);

const Progress *worker_progress(const Worker *worker);
