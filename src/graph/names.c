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
            if (strncmp(other, name, length) == 0 && strlen(other) == length) {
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

Vertex names_intern(Names *names, Pool *pool, const char *name, size_t length)
{
    if (!make_room(names, pool, 1)) {
        return NO_VERTEX;
    }
    const uint32_t hash = hash_of(name, length);
    NameSlot *slot = slot_of(names, hash, name, length);
    if (!slot->taken && append(names, pool, name, length)) {
        *slot = (NameSlot){(Vertex)names->count, hash};
    }
    return slot->taken ? slot->taken - 1 : NO_VERTEX;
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
