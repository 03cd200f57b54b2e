#include "graph/names.h"

#include <string.h>

#include "base/random.h"

static uint32_t hash_of(const char *name, size_t length)
{
    uint64_t sum = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        sum = (sum ^ (unsigned char)name[i]) * 0x100000001b3U;
    }
    return (uint32_t)rng_mix(sum);
}

// The slot that holds this name, or the free one where it belongs. NULL is a name known to be new.
static NameSlot *slot_of(const Names *names, uint32_t hash, const char *name, size_t length)
{
    for (size_t i = hash;; i++) {
        NameSlot *slot = &names->slots[i & (names->slot_count - 1)];
        if (!slot->taken) {
            return slot;
        }
        if (name && slot->hash == hash) {
            const char *other = names_at(names, slot->taken - 1);
            if (strncmp(other, name, length) == 0 && !other[length]) {
                return slot;
            }
        }
    }
}

static bool make_room(Names *names, Pool *pool, size_t added)
{
    if (2 * (names->count + added) < names->slot_count) {
        return true;
    }
    Names grown = {.slot_count = 64};
    while (grown.slot_count <= 2 * (names->count + added)) {
        grown.slot_count *= 2;
    }
    grown.slots = POOL_ARRAY(pool, grown.slot_count, NameSlot);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < names->slot_count; i++) {
        if (names->slots[i].taken) {
            *slot_of(&grown, names->slots[i].hash, NULL, 0) = names->slots[i];
        }
    }
    pool_release(pool, names->slots);
    names->slots = grown.slots;
    names->slot_count = grown.slot_count;
    return true;
}

static bool append(Names *names, Pool *pool, const char *name, size_t length)
{
    if (!POOL_RESERVE(pool, names->text, names->text_capacity, names->text_used + length + 1) ||
        !POOL_RESERVE(pool, names->offsets, names->offset_capacity, names->count + 1)) {
        return false;
    }
    names->offsets[names->count++] = names->text_used;
    memcpy(names->text + names->text_used, name, length);
    names->text_used += length;
    names->text[names->text_used++] = '\0';
    return true;
}

static Vertex intern_hashed(Names *names, Pool *pool, uint32_t hash, const char *name,
                            size_t length)
{
    NameSlot *slot = slot_of(names, hash, name, length);
    if (!slot->taken && append(names, pool, name, length)) {
        *slot = (NameSlot){(Vertex)names->count, hash};
    }
    return slot->taken ? slot->taken - 1 : NO_VERTEX;
}

Vertex names_intern(Names *names, Pool *pool, const char *name, size_t length)
{
    return make_room(names, pool, 1)
               ? intern_hashed(names, pool, hash_of(name, length), name, length)
               : NO_VERTEX;
}

// A name's slot, offset and text are three waits for memory, which a batch takes side by side.
bool names_intern_batch(Names *names, Pool *pool, const NameSlice *batch, size_t count,
                        Vertex *vertices)
{
    if (!make_room(names, pool, count)) {
        return false;
    }
    const size_t mask = names->slot_count - 1;
    uint32_t hashes[NAME_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_of(batch[i].text, batch[i].length);
        __builtin_prefetch(&names->slots[hashes[i] & mask]);
    }
    for (size_t i = 0; i < count; i++) {
        size_t slot = hashes[i] & mask;
        while (names->slots[slot].taken && names->slots[slot].hash != hashes[i]) {
            slot = (slot + 1) & mask;
        }
        vertices[i] = names->slots[slot].taken;
        if (vertices[i]) {
            __builtin_prefetch(&names->offsets[vertices[i] - 1]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (vertices[i]) {
            __builtin_prefetch(names_at(names, vertices[i] - 1));
            __builtin_prefetch(names_at(names, vertices[i] - 1) + batch[i].length);
        }
    }
    for (size_t i = 0; i < count; i++) {
        vertices[i] = intern_hashed(names, pool, hashes[i], batch[i].text, batch[i].length);
    }
    return !pool->failed;
}

bool names_number(Names *names, Pool *pool, size_t count, size_t first)
{
    bool ok = make_room(names, pool, count);
    for (size_t i = 0; ok && i < count; i++) {
        char name[24];
        TEXT_FORMAT(name, "%zu", first + i);
        ok = names_intern(names, pool, name, strlen(name)) != NO_VERTEX;
    }
    return ok;
}

Vertex names_find(const Names *names, const char *name)
{
    const size_t length = strlen(name);
    const Vertex taken =
        names->count ? slot_of(names, hash_of(name, length), name, length)->taken : 0;
    return taken ? taken - 1 : NO_VERTEX;
}

bool names_select(const Names *names, const Vertex *chosen, size_t count, Pool *pool,
                  Names *selection)
{
    bool ok = make_room(selection, pool, count);
    for (size_t i = 0; ok && i < count; i++) {
        const char *name = names_at(names, chosen[i]);
        ok = names_intern(selection, pool, name, strlen(name)) != NO_VERTEX;
    }
    return ok;
}
