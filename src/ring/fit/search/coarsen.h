// Multilevel coarsening of a sparse matrix by heavy-edge matching, and the way back.
#pragma once

#include "ring/fit/model/arrangement.h"

typedef struct Coarsening {
    Weights weights; // summed between groups
    Vertex *group;   // of each vertex
} Coarsening;

// The groups have about five vertices each. The vertices are visited in `order`, which breaks ties.
bool coarsen(Coarsening *coarse, Pool *pool, const Weights *weights, const Vertex *order,
             Error *error);

// Orders the vertices from an order of their groups: each goes to the mean place of its neighbours,
// leaving out those too far from the rest to be in its band. False if memory ran out.
bool coarsen_undo(const Coarsening *coarse, const Arrangement *groups, Arrangement *arrangement);
