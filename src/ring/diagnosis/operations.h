// The operations that turn the true order into an answer, read from the joins where they differ.
#pragma once

#include "ring/diagnosis/defects.h"

// What a join's owner may be, besides the index of an operation.
#define JOIN_SHARED UINT32_MAX
#define JOIN_UNCLAIMED (UINT32_MAX - 1)

// An order closed into a cycle. A line is closed through an extra vertex, numbered n.
typedef struct Cycle {
    size_t size;
    Vertex *order; // written out twice, so that any stretch is contiguous
    Vertex *position;
    uint32_t *owner; // of the join after each place
} Cycle;

typedef struct Operation {
    Defect defect;      // its kind and vertices
    const Cycle *cycle; // where its vertices are a stretch, the cycle that holds it
    uint32_t twin;      // a reversal that meets it at a join which it owns, or JOIN_SHARED
} Operation;

typedef struct Operations {
    Pool *pool;
    size_t n;
    Cycle truth, answer;
    Operation *at;
    size_t count, capacity;
} Operations;

// Gives every join that the orders do not share an owner. Faults that fit no operation and lie
// within k of each other make one of the kind DEFECT_OTHER. False if memory ran out.
bool operations_find(Operations *operations, Pool *pool, const Band *band, const Answer *truth,
                     const Answer *answer);

// How many places on from `from` the place `to` is.
static inline size_t cycle_lead(const Cycle *cycle, size_t from, size_t to)
{
    return to >= from ? to - from : to + cycle->size - from;
}
