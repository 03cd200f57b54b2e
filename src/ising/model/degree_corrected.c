#include "ising/model/degree_corrected.h"

#include <math.h>

#include "ising/model/neighbours.h"

// The ends of edges: within side +1, within side -1, and on either side of those that cross.
typedef struct EdgeEnds {
    double plus, minus, across;
} EdgeEnds;

Blocks blocks_count(const Weights *graph, const int8_t *spins)
{
    Blocks sums = {0};
    for (Vertex v = 0; v < graph->n; v++) {
        const Row row = neighbours_of(graph, v);
        double degree = 0;
        double pull = 0;
        for (size_t i = 0; i < row.count; i++) {
            degree += row.values[i];
            pull += (double)row.values[i] * spins[row.columns[i]];
        }
        sums.weight += degree;
        sums.agreement += spins[v] * pull;
        sums.charge += spins[v] * degree;
    }
    if (sums.weight > 0) {
        const double mean = sums.weight / (double)weights_entries(graph);
        sums = (Blocks){sums.weight / mean, sums.agreement / mean, sums.charge / mean};
    }
    return sums;
}

double blocks_modularity(Blocks blocks)
{
    if (blocks.weight <= 0) {
        return 0;
    }
    const double imbalance = blocks.charge / blocks.weight;
    return (blocks.agreement / blocks.weight - imbalance * imbalance) / 2;
}

static EdgeEnds ends_of(Blocks blocks, double extra)
{
    const double within = (blocks.weight + blocks.agreement) / 4;
    return (EdgeEnds){fmax(0, within + blocks.charge / 2) + extra,
                      fmax(0, within - blocks.charge / 2) + extra,
                      fmax(0, (blocks.weight - blocks.agreement) / 4) + extra};
}

static double x_log_x(double x)
{
    return x > 0 ? x * log(x) : 0;
}

double blocks_score(Blocks blocks)
{
    const EdgeEnds ends = ends_of(blocks, 0);
    const double cells = x_log_x(ends.plus) + x_log_x(ends.minus) + 2 * x_log_x(ends.across);
    const double sides = x_log_x(ends.plus + ends.across) + x_log_x(ends.minus + ends.across);
    const double ratio = fmax(0, (cells + x_log_x(blocks.weight)) / 2 - sides);
    return blocks_modularity(blocks) < 0 ? -ratio : ratio;
}

BlockField blocks_field(Blocks blocks)
{
    const EdgeEnds ends = ends_of(blocks, 0.5); // so that no rate is 0
    const double plus_degree = ends.plus + ends.across;
    const double minus_degree = ends.minus + ends.across;
    const double plus = ends.plus / (plus_degree * plus_degree);
    const double minus = ends.minus / (minus_degree * minus_degree);
    const double across = ends.across / (plus_degree * minus_degree);
    return (BlockField){.coupling = log(plus * minus / (across * across)) / 4,
                        .bias = (log(plus / minus) - (plus - minus) * blocks.weight) / 4,
                        .repulsion = (plus + minus - 2 * across) / 4};
}
