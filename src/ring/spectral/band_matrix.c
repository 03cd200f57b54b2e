#include "ring/spectral/band_matrix.h"

#include <string.h>

#include "base/vector.h"

enum { LANES = 16, PARALLEL_ENTRIES = 4000000 };

// Sparse zeros stay zero: a constant added to every pair changes no eigenvector that is kept.
static inline float entry(const Evidence *evidence, float weight)
{
    const float observed = isnan(weight) ? evidence->centre : weight;
    return evidence->sign * (observed - (evidence->weights->dense ? evidence->centre : 0));
}

// By Wigner's law.
static double noise_norm(const Problem *problem)
{
    const Likelihood *law = &problem->scoring.likelihood;
    const double variance =
        law->family == FAMILY_EMPIRICAL ? 0 : likelihood_variance(law, law->other);
    return 2 * sqrt(variance * (double)problem->n);
}

bool band_matrix_make(BandMatrix *matrix, const Problem *problem, Pool *pool)
{
    const size_t n = problem->n;
    *matrix = (BandMatrix){.evidence = evidence_make(problem),
                           .n = n,
                           .laplacian = problem->scoring.band.shape == SHAPE_LINE ||
                                        problem->scoring.likelihood.family == FAMILY_EMPIRICAL,
                           .noise = noise_norm(problem),
                           .diagonal = POOL_ARRAY(pool, n, double)};
    for (Vertex u = 0; matrix->diagonal && u < n; u++) {
        const Row row = weights_row(problem->scoring.weights, u);
        double sum = 0;
        double size = 0;
        for (size_t i = 0; i < row.count; i++) {
            const double value =
                row_column(row, i) == u ? 0 : entry(&matrix->evidence, row.values[i]);
            sum += value;
            size += fabs(value);
        }
        matrix->shift = fmax(matrix->shift, size + fabs(sum));
        // A dense row's own zero is multiplied with the rest, so it is taken off again here.
        matrix->diagonal[u] = -(matrix->laplacian ? sum : 0) - entry(&matrix->evidence, 0);
    }
    matrix->shift = matrix->shift > 0 ? 1.01 * matrix->shift : 1;
    return matrix->diagonal != NULL;
}

void band_matrix_project(const BandMatrix *matrix, double *x)
{
    const double *known = matrix->known;
    double mean = 0;
    double along = 0;
    for (size_t v = 0; v < matrix->n; v++) {
        mean += x[v];
        along += known ? known[v] * x[v] : 0;
    }
    mean /= (double)matrix->n;
    for (size_t v = 0; v < matrix->n; v++) {
        x[v] -= mean + (known ? along * known[v] : 0);
    }
}

VECTORISED static double dense_product(const float *row, const double *x, size_t n, float centre)
{
    double lanes[LANES] = {0};
    size_t v = 0;
    for (; v + LANES <= n; v += LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            const float value = row[v + lane] - centre;
            lanes[lane] += (isnan(value) ? 0 : value) * x[v + lane];
        }
    }
    double sum = 0;
    for (; v < n; v++) {
        sum += isnan(row[v]) ? 0 : (row[v] - centre) * x[v];
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        sum += lanes[lane];
    }
    return sum;
}

static double row_product(const Evidence *evidence, Row row, const double *x)
{
    if (!row.columns) {
        return evidence->sign * dense_product(row.values, x, row.count, evidence->centre);
    }
    double sum = 0;
    for (size_t i = 0; i < row.count; i++) {
        sum += (isnan(row.values[i]) ? evidence->centre : row.values[i]) * x[row.columns[i]];
    }
    return evidence->sign * sum;
}

void band_matrix_multiply(const BandMatrix *matrix, const double *x, double *y, double *scratch)
{
    const Weights *weights = matrix->evidence.weights;
    memcpy(scratch, x, matrix->n * sizeof *x);
    band_matrix_project(matrix, scratch);
#pragma omp parallel for if (weights_entries(weights) > PARALLEL_ENTRIES)
    for (size_t u = 0; u < matrix->n; u++) {
        y[u] = row_product(&matrix->evidence, weights_row(weights, (Vertex)u), scratch) +
               (matrix->diagonal[u] + matrix->shift) * scratch[u];
    }
    band_matrix_project(matrix, y);
}
