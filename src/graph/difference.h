// An answer against the truth.
#pragma once

#include "graph/answer.h"

typedef enum DifferenceDetail {
    DIFFERENCE_COUNTS, // a finished answer, without the lists
    DIFFERENCE_FINAL,  // a finished answer
    DIFFERENCE_SO_FAR, // during a run: what is not yet placed or decided is not yet wrong
} DifferenceDetail;

typedef struct Difference {
    size_t total;  // planted edges, or vertices whose true group is known
    size_t missed; // red edges, or misplaced vertices
    size_t spurious;
    bool exact;

    // Red: planted edges that the answer lacks, along the true order. Blue: its other edges.
    // A value of 0.5 is a half edge, which counts as missed or spurious.
    Edge *red, *blue;

    // Labels. With DIFFERENCE_COUNTS both are NULL.
    Vertex *misplaced;        // `missed` vertices
    const Label *counterpart; // for each true group, the answer's that stands for it, or 0
} Difference;

// `k` is ignored for labels. False if memory ran out.
bool difference_find(Difference *difference, Pool *pool, const Answer *truth, const Answer *answer,
                     size_t k, DifferenceDetail detail);
// With DIFFERENCE_COUNTS, which leaves nothing to keep in a pool.
bool difference_count(Difference *difference, const Answer *truth, const Answer *answer, size_t k);

// The label that the answer should give a vertex: 0 if that is unknown, or the answer has none.
static inline Label difference_due(const Difference *difference, const Answer *truth, Vertex v)
{
    return difference->counterpart[answer_label(truth, v)];
}

// The adjusted Rand index of two ANSWER_LABELS, as in partition_rand_index().
double difference_rand_index(const Answer *truth, const Answer *answer);
