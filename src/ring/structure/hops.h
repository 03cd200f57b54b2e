// Distances in edges through the graph of each vertex's nearest, as Isomap takes them.
#pragma once

#include "ring/structure/contrast.h"
#include "ring/structure/nearest.h"

// How the balls around vertices grow. Both are 0 where hops say nothing: in a graph that falls
// apart, or is as small across as a random one.
typedef struct BallGrowth {
    double exponent; // of size against radius: near 1 along a strip, 1.6 to 2 in a bounded plane
    double evenness; // the thinnest of the middle shells over the thickest: low at a bottleneck
} BallGrowth;

// Fills the lower triangle of `hops` for some vertices. Running out of memory sticks in the pool.
// It gives up, with 0, if the first few balls grow with an exponent above `steepest`.
BallGrowth hops_measure(double *hops, const Vertex *vertices, size_t count, double steepest,
                        const Contrast *contrast, const Nearest *nearest, Pool *scratch);
