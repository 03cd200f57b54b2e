// Edmonds' odd-set inequalities, which every whole-number solution of the degree constraints
// obeys. With all of them the linear programme has whole-number corners only, so adding those
// that are broken solves the integer programme with no branching.
//
// Take a set S of vertices and some edges F that leave it. If the degrees in S and the capacities
// in F have an odd sum, the edges inside S and those of F carry at most half of one less than it.
#pragma once

#include "base/pool.h"
#include "base/progress.h"
#include "graph/vertex.h"

// A variable of the programme.
typedef struct Column {
    Vertex u, v;
    double most, value;
    bool tied; // changing its value would cost next to nothing
} Column;

typedef struct OddSet {
    bool *holds; // for each vertex
    size_t size;
    Vertex member;   // one of them
    size_t *columns; // those inside S, and F
    size_t column_count;
    double bound;
} OddSet;

typedef struct OddSets {
    OddSet *at;
    size_t count, capacity;
} OddSets;

// Appends inequalities that the values break: at least one, if there is any. The values meet the
// degrees, which are all even. False if memory ran out.
bool odd_sets_find(OddSets *sets, Pool *pool, const Column *columns, size_t column_count,
                   const double *degrees, size_t vertex_count, Progress *progress);
