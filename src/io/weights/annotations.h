// A square matrix whose rows have more than a name in front of their values: the name at the end,
// further columns of words, or the three columns of a genomic bin.
#pragma once

#include "io/weights/layout.h"

// Fills in the layout if the sample is such a matrix.
bool annotations_detect(TextTable *table, MatrixLayout *layout);
