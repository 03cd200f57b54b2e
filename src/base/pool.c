#include "base/pool.h"

#include <assert.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct PoolBlock {
    PoolBlock *previous, *next;
    size_t bytes;
    alignas(max_align_t) unsigned char memory[];
};

static PoolBlock *block_of(void *memory)
{
    return (PoolBlock *)((unsigned char *)memory - offsetof(PoolBlock, memory));
}

// Huge pages make a large matrix several times quicker to fill and to read at random.
static void prefer_huge_pages(PoolBlock *block)
{
#ifdef MADV_HUGEPAGE
    enum { PAGE = 4096, WORTHWHILE = 2 << 20 };
    if (block->bytes >= WORTHWHILE) {
        const size_t lead = (uintptr_t)block % PAGE;
        madvise((unsigned char *)block - lead, lead + sizeof *block + block->bytes, MADV_HUGEPAGE);
    }
#else
    (void)block;
#endif
}

static void *adopt(Pool *pool, PoolBlock *block, size_t bytes)
{
    assert(!pool->sealed);
    if (!block) {
        pool->failed = true;
        return NULL;
    }
    block->previous = NULL;
    block->next = pool->blocks;
    block->bytes = bytes;
    if (pool->blocks) {
        pool->blocks->previous = block;
    }
    pool->blocks = block;
    pool->bytes += bytes;
    prefer_huge_pages(block);
    return block->memory;
}

static void disown(Pool *pool, const PoolBlock *block)
{
    assert(!pool->sealed);
    *(block->previous ? &block->previous->next : &pool->blocks) = block->next;
    if (block->next) {
        block->next->previous = block->previous;
    }
    pool->bytes -= block->bytes;
}

static bool fits(size_t count, size_t size)
{
    return size == 0 || count <= SIZE_MAX / 4 / size;
}

void *pool_alloc(Pool *pool, size_t count, size_t size)
{
    PoolBlock *block = fits(count, size) ? calloc(1, sizeof *block + count * size) : NULL;
    return adopt(pool, block, count * size);
}

void *pool_copy(Pool *pool, const void *source, size_t count, size_t size)
{
    PoolBlock *block = fits(count, size) ? malloc(sizeof *block + count * size) : NULL;
    void *copy = adopt(pool, block, count * size);
    if (copy && count > 0) {
        memcpy(copy, source, count * size);
    }
    return copy;
}

char *pool_copy_text(Pool *pool, const char *text)
{
    return pool_copy(pool, text, strlen(text) + 1, 1);
}

bool pool_reserve(Pool *pool, void *array_address, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity) {
        return true;
    }
    const size_t grown = *capacity + *capacity / 2 + 16;
    const size_t count = needed > grown ? needed : grown;
    void *array = NULL;
    memcpy(&array, array_address, sizeof array);
    PoolBlock *old = array ? block_of(array) : NULL;
    if (old) {
        disown(pool, old);
    }
    PoolBlock *block = fits(count, size) ? realloc(old, sizeof *block + count * size) : NULL;
    if (!block && old) {
        adopt(pool, old, old->bytes);
    }
    array = adopt(pool, block, count * size);
    if (array) {
        memcpy(array_address, &array, sizeof array);
        *capacity = count;
    }
    return array != NULL;
}

void pool_release(Pool *pool, void *memory)
{
    if (memory) {
        disown(pool, block_of(memory));
        free(block_of(memory));
    }
}

void pool_free(Pool *pool)
{
    // The pool itself may live in one of its blocks.
    PoolBlock *block = pool->blocks;
    *pool = (Pool){0};
    while (block) {
        PoolBlock *next = block->next;
        free(block);
        block = next;
    }
}

void pool_save(const Pool *pool, void *image)
{
    unsigned char *next = image;
    for (const PoolBlock *block = pool->blocks; block; block = block->next) {
        memcpy(next, block->memory, block->bytes);
        next += block->bytes;
    }
}

void pool_restore(Pool *pool, const void *image)
{
    const unsigned char *next = image;
    for (PoolBlock *block = pool->blocks; block; block = block->next) {
        memcpy(block->memory, next, block->bytes);
        next += block->bytes;
    }
}
