// An answer against the truth.
#pragma once

#include "graph/answer.h"

typedef enum DifferenceDetail {
    DIFFERENCE_COUNTS, // a finished answer, without the lists
    DIFFERENCE_FINAL,  // a finished answer
    DIFFERENCE_SO_FAR, // during a run: what is not yet placed or decided is not yet wrong
} DifferenceDetail;

typedef struct Difference {
    size_t total;  // planted edges, or vertices whose true side is known
    size_t missed; // red edges, or misplaced vertices
    size_t spurious;
    bool exact;

    // Red: planted edges that the answer lacks, along the true order. Blue: its other edges.
    // A value of 0.5 is a half edge, which counts as missed or spurious.
    Edge *red, *blue;

    Vertex *misplaced; // sides: `missed` vertices
    int sign;          // sides: +1 or -1, whichever matches the answer to the truth better
} Difference;

// `k` is ignored for sides. False if memory ran out.
bool difference_find(Difference *difference, Pool *pool, const Answer *truth, const Answer *answer,
                     size_t k, DifferenceDetail detail);
// With DIFFERENCE_COUNTS, which leaves nothing to keep in a pool.
bool difference_count(Difference *difference, const Answer *truth, const Answer *answer, size_t k);
