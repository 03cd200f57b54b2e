// The names of vertices or polls, exactly as the user wrote them. A zeroed Names is empty.
// Pass a name through text_next() or text_make_printable() before showing it.
#pragma once

#include <stdbool.h>

#include "base/pool.h"
#include "graph/vertex.h"

typedef struct NameSlot {
    Vertex taken;  // a vertex plus one, or 0
    uint32_t hash; // kept here, so that neither probing nor growing reads the text
} NameSlot;

typedef struct Names {
    size_t count;
    char *text;
    size_t text_used, text_capacity;
    size_t *offsets;
    size_t offset_capacity;
    NameSlot *slots; // open addressing
    size_t slot_count;
} Names;

// Returns the vertex with this name, adding it if it is new; NO_VERTEX if memory ran out.
Vertex names_intern(Names *names, Pool *pool, const char *name, size_t length);

enum { NAME_BATCH = 64 };

typedef struct NameSlice {
    const char *text;
    size_t length;
} NameSlice;

// The same for up to NAME_BATCH names in turn, and much sooner among millions.
bool names_intern_batch(Names *names, Pool *pool, const NameSlice *batch, size_t count,
                        Vertex *vertices);

// Adds `count` names that count up from `first`.
bool names_number(Names *names, Pool *pool, size_t count, size_t first);

// NO_VERTEX if there is none.
Vertex names_find(const Names *names, const char *name);

// Adds the names of `chosen[0..count)` to `selection`.
bool names_select(const Names *names, const Vertex *chosen, size_t count, Pool *pool,
                  Names *selection);

static inline const char *names_at(const Names *names, Vertex v)
{
    return names->text + names->offsets[v];
}
