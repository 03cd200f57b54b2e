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

// The logarithm of the number of orders. Where L is the true log-likelihood ratio, pure noise lets
// the best order score t more than this with a chance of at most exp(-t).
double input_noise_ceiling(size_t n, Shape shape);

// The same test with no trust in the laws: whether an order's edges weigh more, or less, than any
// order's could if the same weights had fallen on the pairs at random.
bool input_beats_chance(const Scoring *scoring, const Answer *order);
