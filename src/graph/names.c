#include "graph/names.h"

#include <string.h>

#include "base/random.h"

static size_t hash(const char *name, size_t length)
{
    uint64_t sum = 0xcbf29ce484222325U;
    for (size_t i = 0; i < length; i++) {
        sum = (sum ^ (unsigned char)name[i]) * 0x100000001b3U;
    }
    return (size_t)rng_mix(sum);
}

// The slot that holds this name, or the free one where it belongs.
static Vertex *slot_of(const Names *names, const char *name, size_t length)
{
    for (size_t i = hash(name, length);; i++) {
        Vertex *slot = &names->slots[i & (names->slot_count - 1)];
        if (*slot == 0) {
            return slot;
        }
        const char *other = names_at(names, *slot - 1);
        if (strncmp(other, name, length) == 0 && strlen(other) == length) {
            return slot;
        }
    }
}

// For a name known to be new, which spares comparing it with any other.
static void enter(Names *names, Vertex v)
{
    const char *name = names_at(names, v);
    size_t i = hash(name, strlen(name));
    while (names->slots[i & (names->slot_count - 1)] != 0) {
        i++;
    }
    names->slots[i & (names->slot_count - 1)] = v + 1;
}

// Enters the names from `first` on, leaving room for one more.
static bool index_from(Names *names, Pool *pool, size_t first)
{
    if (2 * (names->count + 1) > names->slot_count) {
        size_t slot_count = 64;
        while (slot_count < 2 * (names->count + 1)) {
            slot_count *= 2;
        }
        Vertex *slots = POOL_ARRAY(pool, slot_count, Vertex);
        if (!slots) {
            return false;
        }
        pool_release(pool, names->slots);
        names->slots = slots;
        names->slot_count = slot_count;
        first = 0;
    }
    for (size_t v = first; v < names->count; v++) {
        enter(names, (Vertex)v);
    }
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
    if (!index_from(names, pool, names->count)) {
        return NO_VERTEX;
    }
    Vertex *slot = slot_of(names, name, length);
    if (*slot == 0 && append(names, pool, name, length)) {
        *slot = (Vertex)names->count;
    }
    return *slot ? *slot - 1 : NO_VERTEX;
}

bool names_number(Names *names, Pool *pool, size_t count, size_t first)
{
    const size_t before = names->count;
    for (size_t i = 0; i < count; i++) {
        char name[24];
        TEXT_FORMAT(name, "%zu", first + i);
        if (!append(names, pool, name, strlen(name))) {
            return false;
        }
    }
    return index_from(names, pool, before);
}

Vertex names_find(const Names *names, const char *name)
{
    const Vertex found = names->count ? *slot_of(names, name, strlen(name)) : 0;
    return found ? found - 1 : NO_VERTEX;
}

bool names_select(const Names *names, const Vertex *chosen, size_t count, Pool *pool,
                  Names *selection)
{
    const size_t before = selection->count;
    for (size_t i = 0; i < count; i++) {
        const char *name = names_at(names, chosen[i]);
        if (!append(selection, pool, name, strlen(name))) {
            return false;
        }
    }
    return index_from(selection, pool, before);
}
