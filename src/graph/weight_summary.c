#include "graph/weight_summary.h"

#include <math.h>

WeightSummary weights_summarise_row(const Weights *weights, Vertex u)
{
    const Row row = weights_row(weights, u);
    const double zeros = weights_implied_zeros(weights, row);
    float least = zeros > 0 ? 0 : INFINITY;
    float most = -least;
    size_t observed = 0, nonzero = 0, negative = 0;
    WeightSummary summary = {0};
    for (size_t i = 0; i < row.count; i++) {
        const float weight = row.values[i];
        if (!isnan(weight) && row_column(row, i) != u) {
            observed++;
            nonzero += weight != 0;
            negative += weight < 0;
            least = weight < least ? weight : least;
            most = weight > most ? weight : most;
            summary.sum += weight;
            summary.squares += (double)weight * weight;
        }
    }
    summary.observed = (double)observed + zeros;
    summary.missing = (double)(weights->n - 1) - summary.observed;
    summary.nonzero = (double)nonzero;
    summary.negative = (double)negative;
    summary.least = least <= most ? least : 0;
    summary.most = least <= most ? most : 0;
    return summary;
}

WeightSummary weights_summarise(const Weights *weights)
{
    WeightSummary all = {0};
    for (Vertex u = 0; u < weights->n; u++) {
        const WeightSummary row = weights_summarise_row(weights, u);
        if (row.observed > 0) {
            all.least = all.observed > 0 ? fmin(all.least, row.least) : row.least;
            all.most = all.observed > 0 ? fmax(all.most, row.most) : row.most;
        }
        all.observed += row.observed;
        all.missing += row.missing;
        all.nonzero += row.nonzero;
        all.negative += row.negative;
        all.sum += row.sum;
        all.squares += row.squares;
    }
    return all;
}
