// The operations that turn the true order into an answer, read from the joins where they differ.
#pragma once

#include "graph/places.h"
#include "ring/diagnosis/defect.h"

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

// Gives an owner to each join that a simple operation accounts for. False if memory ran out.
bool operations_find(Operations *operations, Pool *pool, const Band *band, const Answer *truth,
                     const Answer *answer);

// Returns its index, or JOIN_SHARED if memory ran out.
uint32_t operations_add(Operations *operations, Defect defect, const Cycle *cycle);
