// The ends of listed pairs, which may be indices or names. Which they are shows only at the end.
#pragma once

#include "io/weights/pairs.h"

// A zeroed Ids is empty.
typedef struct Ids {
    Names others; // all but the indices within the limit
    size_t bound; // above every such index
    size_t highest_line, first_other_line;

    // Once resolved: the share of their ids that the two ends have in common, and that each has
    // with the weights.
    double ends_share, weights_share[2];
} Ids;

enum { FIRST_OTHER_CODE = LIMIT_VERTICES + 1 };

// A code that stands for this id until ids_resolve(). NO_VERTEX after a failure.
Vertex ids_code(Reading *reading, Ids *ids, size_t line, Field field);

// The same, for an index below FIRST_OTHER_CODE.
static inline Vertex ids_index(Ids *ids, size_t line, uint64_t index)
{
    if (index >= ids->bound) {
        ids->bound = index + 1;
        ids->highest_line = line;
    }
    return (Vertex)index;
}

// Names the vertices, and turns the codes in `pairs` into them.
bool ids_resolve(Reading *reading, Ids *ids, Pairs *pairs);
