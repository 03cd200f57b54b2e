// The ends of listed pairs, which may be indices or names. Which they are shows only at the end.
#pragma once

#include "io/weights/pairs.h"

// A zeroed Ids is empty.
typedef struct Ids {
    Names others; // all but the indices within the limit
    size_t bound; // above every such index
    size_t highest_line, first_other_line;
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
bool ids_resolve(Reading *reading, const Ids *ids, Pairs *pairs);

// The share of their ids that two columns have in common (the Jaccard index): the two ends, and
// each end with the weights taken as ids.
typedef struct EndOverlap {
    double ends, with_weights[2];
} EndOverlap;

EndOverlap ids_overlap(const Ids *ids, const Pairs *pairs, Pool *scratch);
