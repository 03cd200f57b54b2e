// Allocations that are freed together. A failure sticks, so one check covers many allocations.
// A zeroed Pool is empty and ready. One thread uses a pool at a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

typedef struct PoolBlock PoolBlock;

typedef struct Pool {
    PoolBlock *blocks;
    size_t bytes;
    bool failed;
    bool sealed; // it has saved images, which any further allocation would no longer fit
} Pool;

// Zeroed memory, or NULL with `failed` set.
void *pool_alloc(Pool *pool, size_t count, size_t size);
void *pool_copy(Pool *pool, const void *source, size_t count, size_t size);
#define POOL_ARRAY(pool, count, Type) ((Type *)pool_alloc((pool), (count), sizeof(Type)))
#define POOL_COPY(pool, source, count, Type) \
    ((Type *)pool_copy((pool), (source), (count), sizeof(Type)))

char *pool_copy_text(Pool *pool, const char *text);

// Makes room for `needed` items in a growing array, whose address is `array_address`.
// The array starts as NULL with capacity 0. New items are not zeroed.
bool pool_reserve(Pool *pool, void *array_address, size_t *capacity, size_t needed, size_t size);
#define POOL_RESERVE(pool, array, capacity, needed) \
    pool_reserve((pool), &(array), &(capacity), (needed), sizeof *(array))

// Frees one allocation early. NULL is allowed.
void pool_release(Pool *pool, void *memory);
void pool_free(Pool *pool);

// False, with the error set, if any allocation has failed.
static inline bool pool_ok(const Pool *pool, Error *error)
{
    if (pool->failed) {
        error_out_of_memory(error);
    }
    return !pool->failed;
}

// Copies the contents of every allocation to or from `pool->bytes` bytes. Addresses stay the
// same, so pointers within the pool survive, as long as nothing was allocated in between.
void pool_save(const Pool *pool, void *image);
void pool_restore(Pool *pool, const void *image);
