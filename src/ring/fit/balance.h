// Equal coverage for every row of count data.
#pragma once

#include "base/progress.h"
#include "graph/weights.h"

// Rescales rows and columns in place until every row has a mean weight near 1. A row of very
// few `counts` says little, so it stays lighter.
bool balance_rows(Weights *weights, bool counts, Progress *progress, Error *error);
