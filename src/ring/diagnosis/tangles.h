// What is left of the difference once every simple operation has been read.
#pragma once

#include "ring/diagnosis/operations.h"

// The joins that fit no operation become tangles, of the kind DEFECT_OTHER. A tangle takes in the
// other tangles and the short operations within k places of it.
void operations_gather_tangles(Operations *operations, size_t k);
