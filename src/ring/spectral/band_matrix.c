#include "ring/spectral/band_matrix.h"

#include <string.h>

#include "base/vector.h"
#include "graph/weight_summary.h"

enum { LANES = 16, PARALLEL_ENTRIES = 4000000, STRIPS = 8 };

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

// Rows of counts differ in coverage, and a light one would draw Fiedler's vector to itself. So
// they are scaled to equal sums, by Sinkhorn's iteration.
static void balance(BandMatrix *matrix)
{
    enum { PASSES = 8 };
    const Weights *weights = matrix->evidence.weights;
    for (size_t pass = 0; pass < PASSES; pass++) {
        for (Vertex u = 0; u < matrix->n; u++) {
            const Row row = weights_row(weights, u);
            double sum = 0;
            for (size_t i = 0; i < row.count; i++) {
                sum += weight_or_zero(row.values[i]) * matrix->scale[row_column(row, i)];
            }
            matrix->scale[u] = sum > 0 ? sqrt(matrix->scale[u] / sum) : matrix->scale[u];
        }
    }
}

bool band_matrix_make(BandMatrix *matrix, const Problem *problem, Pool *pool)
{
    const size_t n = problem->n;
    // Ranks, which a learned score may use, would give the far pairs of counts too much say.
    const bool balances = problem->scoring.likelihood.family == FAMILY_EMPIRICAL &&
                          problem->observed && weights_summarise(problem->observed).least >= 0;
    const Weights *weights = balances ? problem->observed : problem->scoring.weights;
    *matrix = (BandMatrix){.evidence = evidence_make(problem),
                           .n = n,
                           .laplacian = problem->scoring.band.shape == SHAPE_LINE ||
                                        problem->scoring.likelihood.family == FAMILY_EMPIRICAL,
                           .noise = noise_norm(problem),
                           .diagonal = POOL_ARRAY(pool, n, double),
                           .scale = POOL_ARRAY(pool, n, double),
                           .scaled = POOL_ARRAY(pool, n, double),
                           .strips = POOL_ARRAY(pool, weights->dense ? STRIPS * n : 1, double)};
    if (pool->failed) {
        return false;
    }
    for (Vertex u = 0; u < n; u++) {
        matrix->scale[u] = 1;
    }
    if (balances) {
        matrix->evidence.weights = weights;
        matrix->evidence.sign = 1;
        matrix->evidence.centre = 0;
        balance(matrix);
    }
    for (Vertex u = 0; u < n; u++) {
        const Row row = weights_row(weights, u);
        double sum = 0;
        double size = 0;
        for (size_t i = 0; i < row.count; i++) {
            const double value = row_column(row, i) == u
                                     ? 0
                                     : entry(&matrix->evidence, row.values[i]) * matrix->scale[u] *
                                           matrix->scale[row_column(row, i)];
            sum += value;
            size += fabs(value);
        }
        matrix->shift = fmax(matrix->shift, size + fabs(sum));
        matrix->diagonal[u] = matrix->laplacian ? -sum : 0;
    }
    matrix->shift = matrix->shift > 0 ? 1.01 * matrix->shift : 1;
    return true;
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

// The cells to the left of the diagonal in row u serve for column u too, so each is read once.
VECTORISED static void add_row_and_column(const float *restrict row, size_t u, float centre,
                                          const double *restrict x, double *restrict y)
{
    double lanes[LANES] = {0};
    const double own = x[u];
    size_t v = 0;
    for (; v + LANES <= u; v += LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            const double value = weight_or_zero(row[v + lane] - centre);
            lanes[lane] += value * x[v + lane];
            y[v + lane] += value * own;
        }
    }
    for (; v < u; v++) {
        const double value = weight_or_zero(row[v] - centre);
        y[u] += value * x[v];
        y[v] += value * own;
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        y[u] += lanes[lane];
    }
}

// Strips of rows of equal area have sums of their own, so any number of threads adds alike.
static void multiply_dense(const BandMatrix *matrix, const double *x, double *y)
{
    const Weights *weights = matrix->evidence.weights;
    const size_t n = matrix->n;
    memset(matrix->strips, 0, STRIPS * n * sizeof *matrix->strips);
#pragma omp parallel for if (n * n > PARALLEL_ENTRIES)
    for (size_t strip = 0; strip < STRIPS; strip++) {
        const size_t end = (size_t)((double)n * sqrt((double)(strip + 1) / STRIPS));
        for (size_t u = (size_t)((double)n * sqrt((double)strip / STRIPS)); u < end; u++) {
            add_row_and_column(weights->dense + u * n, u, matrix->evidence.centre, x,
                               matrix->strips + strip * n);
        }
    }
    for (size_t u = 0; u < n; u++) {
        y[u] = 0;
        for (size_t strip = 0; strip < STRIPS; strip++) {
            y[u] += matrix->strips[strip * n + u];
        }
    }
}

static void multiply_sparse(const BandMatrix *matrix, const double *x, double *y)
{
    const Evidence *evidence = &matrix->evidence;
#pragma omp parallel for if (weights_entries(evidence->weights) > PARALLEL_ENTRIES)
    for (size_t u = 0; u < matrix->n; u++) {
        const Row row = weights_row(evidence->weights, (Vertex)u);
        double sum = 0;
        for (size_t i = 0; i < row.count; i++) {
            sum += (isnan(row.values[i]) ? evidence->centre : row.values[i]) * x[row.columns[i]];
        }
        y[u] = sum;
    }
}

void band_matrix_multiply(const BandMatrix *matrix, const double *x, double *y, double *scratch)
{
    memcpy(scratch, x, matrix->n * sizeof *x);
    band_matrix_project(matrix, scratch);
    for (size_t u = 0; u < matrix->n; u++) {
        matrix->scaled[u] = matrix->scale[u] * scratch[u];
    }
    (matrix->evidence.weights->dense ? multiply_dense : multiply_sparse)(matrix, matrix->scaled, y);
    for (size_t u = 0; u < matrix->n; u++) {
        y[u] = matrix->evidence.sign * matrix->scale[u] * y[u] +
               (matrix->diagonal[u] + matrix->shift) * scratch[u];
    }
    band_matrix_project(matrix, y);
}
