// Copies of a run's state at evenly spaced steps, thinned as the run grows so memory stays bounded.
#pragma once

#include "base/pool.h"

enum { CHECKPOINTS_MOST = 64 };

typedef struct Checkpoints {
    Pool *state;
    Pool images;
    void *spaced[CHECKPOINTS_MOST]; // the i-th holds step i * interval
    size_t count, capacity;
    uint64_t interval;

    // One more, close behind the user, which makes stepping back cheap.
    void *near;
    uint64_t near_step;
} Checkpoints;

// Saves step 0. `planned` is the expected length of the run, or 0.
bool checkpoints_start(Checkpoints *checkpoints, Pool *state, uint64_t planned);
void checkpoints_free(Checkpoints *checkpoints);

// The step at which checkpoints_offer() next wants the state.
uint64_t checkpoints_due(const Checkpoints *checkpoints);
void checkpoints_offer(Checkpoints *checkpoints, uint64_t step);
void checkpoints_save_near(Checkpoints *checkpoints, uint64_t step);

// The latest saved step that is not after `step`.
uint64_t checkpoints_latest(const Checkpoints *checkpoints, uint64_t step);
void checkpoints_restore_latest(Checkpoints *checkpoints, uint64_t step);

void checkpoints_forget_after(Checkpoints *checkpoints, uint64_t step);
