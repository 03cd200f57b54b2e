// Equal coverage for every row of count data.
#pragma once

#include "base/progress.h"
#include "graph/weights.h"

typedef struct RowTotal {
    double count; // of observed pairs
    double sum;
} RowTotal;

// Each weight is multiplied by its column's factor, unless `factors` is NULL.
RowTotal row_total(const Weights *weights, Vertex u, const double *factors);

// Rescales rows and columns in place until every row has a mean weight near 1.
bool balance_rows(Weights *weights, Progress *progress, Error *error);
