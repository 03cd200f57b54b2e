// Edges in classes by the rank of their weight. A model then learns how much more often each class
// lies inside a group, so the weights count for what they tell, whatever their unit or their tail.
#pragma once

#include "graph/weights.h"

enum { WEIGHT_CLASSES = 12 };

// A class for each entry of a sparse graph, lightest first. A weight is taken relative to those of
// its two ends, where vertices differ in that. NULL if all weights are equal, or memory ran out.
uint8_t *weight_classes_make(const Weights *graph, Pool *pool);
