// The graph that joins each vertex to its few nearest, ties included. It sees gaps that are wide
// for their surroundings, however small they are beside the whole matrix.
#pragma once

#include "graph/answer.h"
#include "graph/weights.h"

typedef struct Nearest {
    Vertex *component; // by vertex: the least vertex of its component
    size_t component_count;
    float *least; // by vertex: the least weight among its nearest
    double kept;  // the share of the nearest pairs that the order keeps about as close as any could
} Nearest;

// False if memory ran out.
bool nearest_find(Nearest *nearest, const Weights *weights, const Answer *order, Pool *pool);

// Whether a weight in row u is among its nearest. A pair of weight 0 is no tie at all.
static inline bool nearest_holds(const Nearest *nearest, Vertex u, float weight)
{
    return weight >= nearest->least[u] && weight != 0;
}
