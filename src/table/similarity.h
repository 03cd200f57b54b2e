// The weights between the rows of a table: each distance d becomes far - d, as under --distance.
// Counts of shared features are weights as they are.
#pragma once

#include "base/progress.h"
#include "graph/weights.h"
#include "table/metric.h"

// A longer table keeps only each row's nearest others, so that its memory grows with its rows.
// A picture's rows are solved as a shortest path, which is quick and gains from having all pairs.
enum {
    SIMILARITY_DENSE_ROWS = 1000,
    SIMILARITY_DENSE_PICTURE_ROWS = 8000,
    SIMILARITY_NEIGHBOURS = 64
};

typedef struct Similarity {
    Weights weights;
    bool converted; // each weight is `far` less a distance: not so for counts, or in a long table
    float far;
} Similarity;

// The seed chooses among neighbours that are equally near.
bool similarity_of_rows(const DataTable *table, MetricKind kind, uint64_t seed, Pool *pool,
                        Similarity *similarity, Progress *progress, Error *error);
