#include "step/checkpoints.h"

enum { BUDGET_BYTES = 192 << 20, LEAST_INTERVAL = 64 };

bool checkpoints_start(Checkpoints *checkpoints, Pool *state, uint64_t planned)
{
    const size_t affordable = BUDGET_BYTES / state->bytes / 2 * 2;
    const size_t capacity = affordable < 2                  ? 2
                            : affordable > CHECKPOINTS_MOST ? CHECKPOINTS_MOST
                                                            : affordable;
    *checkpoints = (Checkpoints){
        .state = state,
        .count = 1,
        .capacity = capacity,
        .interval = LEAST_INTERVAL + planned / capacity,
    };
    // Pages that are never written cost nothing, so later moves cannot run out of memory.
    for (size_t i = 0; i < capacity; i++) {
        checkpoints->spaced[i] = pool_alloc(&checkpoints->images, 1, state->bytes);
    }
    checkpoints->near = pool_alloc(&checkpoints->images, 1, state->bytes);
    if (checkpoints->images.failed) {
        return false;
    }
    pool_save(state, checkpoints->spaced[0]);
    return true;
}

void checkpoints_free(Checkpoints *checkpoints)
{
    pool_free(&checkpoints->images);
}

uint64_t checkpoints_due(const Checkpoints *checkpoints)
{
    return checkpoints->count * checkpoints->interval;
}

void checkpoints_offer(Checkpoints *checkpoints, uint64_t step)
{
    if (step != checkpoints_due(checkpoints)) {
        return;
    }
    if (checkpoints->count == checkpoints->capacity) {
        checkpoints->count /= 2;
        checkpoints->interval *= 2;
        for (size_t i = 1; i < checkpoints->count; i++) {
            void *spare = checkpoints->spaced[i];
            checkpoints->spaced[i] = checkpoints->spaced[2 * i];
            checkpoints->spaced[2 * i] = spare;
        }
    }
    pool_save(checkpoints->state, checkpoints->spaced[checkpoints->count++]);
}

void checkpoints_save_near(Checkpoints *checkpoints, uint64_t step)
{
    pool_save(checkpoints->state, checkpoints->near);
    checkpoints->near_step = step;
}

uint64_t checkpoints_latest(const Checkpoints *checkpoints, uint64_t step)
{
    const uint64_t wanted = step / checkpoints->interval;
    const uint64_t index = wanted < checkpoints->count ? wanted : checkpoints->count - 1;
    const uint64_t spaced = index * checkpoints->interval;
    const uint64_t near = checkpoints->near_step;
    return near > spaced && near <= step ? near : spaced;
}

void checkpoints_restore_latest(Checkpoints *checkpoints, uint64_t step)
{
    const uint64_t latest = checkpoints_latest(checkpoints, step);
    const bool is_near = latest > 0 && latest == checkpoints->near_step;
    pool_restore(checkpoints->state,
                 is_near ? checkpoints->near : checkpoints->spaced[latest / checkpoints->interval]);
}

void checkpoints_forget_after(Checkpoints *checkpoints, uint64_t step)
{
    if (step / checkpoints->interval < checkpoints->count) {
        checkpoints->count = (size_t)(step / checkpoints->interval) + 1;
    }
    if (checkpoints->near_step > step) {
        checkpoints->near_step = 0;
    }
}
