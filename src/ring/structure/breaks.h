// Where an order falls into pieces. A join is broken if the pairs across it are more like far
// pairs than like those across a usual join, and no heavier than unrelated stretches get by luck.
#pragma once

#include "ring/structure/contrast.h"

// Cuts the first `count` places further, and joins up ends that belong together.
// Vertices of different components are always parted. One piece is left as it was. Running out of
// memory sticks in the pool.
// Returns whether the weights are smooth: each cell much like those beside it.
bool breaks_find(Contrast *contrast, const Vertex *component, Answer *order, size_t count,
                 Pool *scratch);
