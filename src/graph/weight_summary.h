// Counts, range and sums of a matrix's weights. The diagonal is left out, and the zeros that a
// sparse row implies are counted, with the hidden ones at their expected number.
#pragma once

#include "graph/weights.h"

typedef struct WeightSummary {
    double observed, missing; // how many
    double nonzero, negative;
    double least, most; // both 0 if none is observed
    double sum, squares;
} WeightSummary;

WeightSummary weights_summarise_row(const Weights *weights, Vertex u);

// Of all the rows, so each pair counts twice.
WeightSummary weights_summarise(const Weights *weights);

// 0 for NaN. A conditional would stop gcc from vectorising a loop that widens the result.
static inline float weight_or_zero(float weight)
{
    union {
        float value;
        uint32_t bits;
    } masked = {weight};
    masked.bits &= -(uint32_t)((masked.bits & 0x7fffffffU) <= 0x7f800000U);
    return masked.value;
}
