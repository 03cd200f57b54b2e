// Runs the trials of a sweep.
#pragma once

#include "base/progress.h"
#include "study/sweep/plan.h"

// Whether the cell belongs to the settings' --shard.
bool sweep_in_shard(const Settings *settings, size_t cell);

// Trial 1 of --seed 1 has the seed 1000001, in every cell.
uint64_t sweep_trial_seed(const Settings *settings, uint64_t trial);

typedef enum SweepOrder {
    SWEEP_BY_CELL,
    SWEEP_COARSE_FIRST, // a trial in each cell, far-apart cells first; then a second trial in each
} SweepOrder;

// Called after each trial, by one thread at a time. False, with the error set, ends the sweep.
typedef bool SweepListener(void *context, size_t series, size_t cell, const SweepRow *row,
                           Error *error);

// Runs a planned sweep on every thread. A finished row does not depend on the order or the threads.
// The table is left to the listener. Cancelling is an error, and drops the trials under way.
bool sweep_run(const SweepTable *table, SweepOrder order, SweepListener *listener, void *context,
               Progress *progress, Error *error);

// Plans and runs a sweep, and keeps its rows.
SweepTable *sweep_complete(const Settings *settings, Progress *progress, Error *error);
