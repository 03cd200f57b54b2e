// An order laid against the true one, turned and reversed to fit it as well as it can.
#pragma once

#include "graph/answer.h"

typedef struct Alignment {
    size_t n;
    Shape shape;
    bool reversed;
    size_t turn;       // places by which a ring is then turned
    double mean_shift; // how far a vertex stands from its true place, on average

    // Spearman's for a line, and Fisher and Lee's for a ring, where no place is the first. Both are
    // 1 for the truth or its reversal, and near 0 for an unrelated order.
    double rank_correlation;
} Alignment;

// The fit is the one with the least mean shift. Where the truth is in pieces, both measures are
// means over the pieces, each on its own and weighted by its size. False if memory ran out.
bool alignment_find(Alignment *alignment, const Answer *truth, const Answer *answer, Shape shape);

// Where a place of the answer stands once it is aligned.
static inline size_t alignment_place(const Alignment *alignment, size_t place)
{
    const size_t n = alignment->n;
    return ((alignment->reversed ? n - 1 - place : place) + alignment->turn) % n;
}
