// Equal coverage for every row of count data.
#pragma once

#include "base/progress.h"
#include "graph/weights.h"

// Rescales rows and columns in place until every row has a mean weight near 1.
bool balance_rows(Weights *weights, Progress *progress, Error *error);
