// What in a matrix may spoil any answer.
#pragma once

#include "graph/components.h"
#include "graph/score.h"

typedef struct InputReport {
    size_t empty_rows;
    Vertex first_empty;
    Components components;
    double missing; // the share of pairs that are unobserved

    // Sums of the rows that are not empty; NaN where some weight is negative.
    double least_coverage, median_coverage, most_coverage;
    Vertex least_covered, most_covered;
} InputReport;

// False if memory ran out.
bool input_report(InputReport *report, const Weights *weights);
