// The ends of listed pairs, which may be indices or names. Which they are shows only at the end.
#pragma once

#include "io/pairs.h"

// A zeroed Ids is empty.
typedef struct Ids {
    Names others; // all but the indices within the limit
    size_t bound; // above every such index
    size_t highest_line, first_other_line;
} Ids;

enum { FIRST_OTHER_CODE = LIMIT_VERTICES + 1 };

// A code that stands for this id until ids_resolve(). NO_VERTEX after a failure.
static inline Vertex ids_code(Source *source, Ids *ids, size_t line, Field field)
{
    uint64_t index = 0;
    if (field_index(field, &index) && index < FIRST_OTHER_CODE) {
        if (index >= ids->bound) {
            ids->bound = index + 1;
            ids->highest_line = line;
        }
        return (Vertex)index;
    }
    if (ids->others.count == 0) {
        ids->first_other_line = line;
    }
    const Vertex other = field_intern(source, line, field, &ids->others, &source->scratch);
    return other == NO_VERTEX ? NO_VERTEX : other + FIRST_OTHER_CODE;
}

// Names the vertices, and turns the codes in `pairs` into them.
bool ids_resolve(Reading *reading, const Ids *ids, Pairs *pairs);
