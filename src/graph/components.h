// The pieces into which the non-zero weights fall. Vertices with none are not counted.
#pragma once

#include "graph/weights.h"

typedef struct Components {
    size_t count;
    size_t largest;
} Components;

// False if memory ran out.
bool components_find(Components *components, const Weights *weights);
