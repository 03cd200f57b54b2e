// How the rows of a table are compared, and the choice of that from the table's values.
#pragma once

#include "graph/data_table.h"

typedef enum MetricKind {
    METRIC_AUTO,
    METRIC_EUCLIDEAN,
    METRIC_MANHATTAN,
    METRIC_CORRELATION,
    METRIC_JACCARD,
    METRIC_BRAY_CURTIS,
    METRIC_HAMMING,
    METRIC_COOCCURRENCE, // Kendall's count of the features that two rows share: no distance
    METRIC_HELLINGER,
    METRIC_LORENTZIAN, // the sum of ln(1 + |difference|)
} MetricKind;

#define METRIC_WORDS \
    "auto", "euclidean", "manhattan", "correlation", "jaccard", "bray-curtis", "hamming", \
        "cooccurrence", "hellinger", "lorentzian"

// What is done to each column first, so that its unit does not set its say.
typedef enum ColumnScaling { SCALING_NONE, SCALING_STANDARD, SCALING_RANGE } ColumnScaling;

typedef struct Metric {
    MetricKind kind; // never METRIC_AUTO
    ColumnScaling scaling;
    const char *reason; // completes "as ..."; NULL if the user chose it
} Metric;

const char *metric_name(MetricKind kind);

// Completes "compared the rows by ...".
void metric_describe(const Metric *metric, char *text, size_t size);

// Refuses a stated metric that the values do not suit.
bool metric_choose(const DataTable *table, MetricKind stated, Metric *metric, Error *error);

// For these a zero is an absence, which two rows do not count as having in common.
static inline bool metric_ignores_zeros(MetricKind kind)
{
    return kind == METRIC_JACCARD || kind == METRIC_BRAY_CURTIS || kind == METRIC_COOCCURRENCE ||
           kind == METRIC_HELLINGER;
}

bool metric_row_has_data(MetricKind kind, const DataTable *table, size_t row);

// The table with its columns scaled; without scaling it shares the values. False without memory.
bool metric_scale(ColumnScaling scaling, const DataTable *table, Pool *pool, DataTable *scaled);
