#include "ring/fit/balance.h"

#include <math.h>

enum { ROUNDS = 40, DOUBTFUL_COUNTS = 20 };

typedef struct RowTotal {
    double count; // of observed pairs
    double sum;
} RowTotal;

static RowTotal row_total(const Weights *weights, Vertex u, const double *factors)
{
    const Row row = weights_row(weights, u);
    RowTotal total = {(double)weights->n - 1, 0};
    for (size_t i = 0; i < row.count; i++) {
        if (isnan(row.values[i])) {
            total.count--;
        } else {
            total.sum += row.values[i] * (factors ? factors[row_column(row, i)] : 1);
        }
    }
    return total;
}

// One round of Sinkhorn's scaling, halved in the logarithm so that it stays symmetric.
// Returns the largest change.
static double rescale(const Weights *weights, double *factors, double *next)
{
#pragma omp parallel for if (weights_entries(weights) > 1000000)
    for (size_t u = 0; u < weights->n; u++) {
        const RowTotal total = row_total(weights, (Vertex)u, factors);
        next[u] = total.sum > 0 ? sqrt(factors[u] * total.count / total.sum) : factors[u];
    }
    double change = 0;
    for (size_t u = 0; u < weights->n; u++) {
        change = fmax(change, fabs(next[u] / factors[u] - 1));
        factors[u] = next[u];
    }
    return change;
}

bool balance_rows(Weights *weights, bool counts, Progress *progress, Error *error)
{
    Pool scratch = {0};
    double *factors = POOL_ARRAY(&scratch, weights->n, double);
    double *next = POOL_ARRAY(&scratch, weights->n, double);
    const bool ok = pool_ok(&scratch, error);
    for (size_t u = 0; ok && u < weights->n; u++) {
        factors[u] = 1;
    }
    for (int round = 0; ok && round < ROUNDS; round++) {
        if (!progress_report(progress, "balancing", round, ROUNDS) ||
            rescale(weights, factors, next) < 1e-3) {
            break;
        }
    }
    for (Vertex u = 0; ok && counts && u < weights->n; u++) {
        const double seen = row_total(weights, u, NULL).sum;
        factors[u] *= seen / (seen + DOUBTFUL_COUNTS);
    }
    for (Vertex u = 0; ok && u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        float *values = weights_row_values(weights, u);
        for (size_t i = 0; i < row.count; i++) {
            values[i] = (float)(values[i] * (factors[u] * factors[row_column(row, i)]));
        }
    }
    pool_free(&scratch);
    return ok && progress_ok(progress, error);
}
