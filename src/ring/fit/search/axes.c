#include "ring/fit/search/axes.h"

#include <gsl/gsl_eigen.h>
#include <math.h>

#include "base/vector.h"
#include "ring/fit/model/constants.h"

enum { LANES = 16, KNOWN = 2 }; // the vectors kept out: the trivial one, and then the first axis

typedef struct Krylov {
    const Affinity *affinity;
    size_t n;
    float *basis; // KNOWN + LANCZOS_STEPS + 1 vectors; the first is the root of the coverage
    float *scaled;
} Krylov;

// A missing cell counts as `level`, which is taken off the others.
VECTORISED static double centred_dot(const float *row, float level, const float *vector, size_t n)
{
    float lanes[LANES] = {0};
    size_t i = 0;
    for (; i + LANES <= n; i += LANES) {
#pragma omp simd
        for (size_t lane = 0; lane < LANES; lane++) {
            const float term = (row[i + lane] - level) * vector[i + lane];
            lanes[lane] += isnan(term) ? 0 : term;
        }
    }
    double sum = 0;
    for (; i < n; i++) {
        sum += isnan(row[i]) ? 0 : (row[i] - level) * vector[i];
    }
    for (size_t lane = 0; lane < LANES; lane++) {
        sum += lanes[lane];
    }
    return sum;
}

static void multiply(const Krylov *krylov, const float *vector, float *result)
{
    const Affinity *affinity = krylov->affinity;
    const size_t n = krylov->n;
    for (size_t v = 0; v < n; v++) {
        krylov->scaled[v] = vector[v] / sqrtf(affinity->coverage[v]);
    }
#pragma omp parallel for schedule(static) if (weights_entries(&affinity->weights) > 4000000)
    for (size_t u = 0; u < n; u++) {
        const Row row = weights_row(&affinity->weights, (Vertex)u);
        const float level = (float)affinity->mean * affinity->coverage[u];
        const double sum =
            centred_dot(row.values, level, krylov->scaled, n) + level * krylov->scaled[u];
        result[u] = (float)(sum / sqrtf(affinity->coverage[u]));
    }
}

static void add_multiple(float *restrict sum, const float *restrict vector, double factor, size_t n)
{
    for (size_t v = 0; v < n; v++) {
        sum[v] += (float)factor * vector[v];
    }
}

// Makes a vector of the basis a unit at right angles to those before it. Returns its length before
// scaling, and its part along the last of them in `along`.
static double orthonormalise(const Krylov *krylov, size_t which, double *along)
{
    const size_t n = krylov->n;
    float *vector = krylov->basis + which * n;
    for (size_t i = which; i-- > 0;) {
        const double part = centred_dot(vector, 0, krylov->basis + i * n, n);
        *along = i + 1 == which ? part : *along;
        add_multiple(vector, krylov->basis + i * n, -part, n);
    }
    const double length = sqrt(centred_dot(vector, 0, vector, n));
    for (size_t v = 0; length > 0 && v < n; v++) {
        vector[v] = (float)(vector[v] / length);
    }
    return length;
}

static void find_axis(const Krylov *krylov, gsl_eigen_symmv_workspace *workspace, Rng *rng,
                      float *axis)
{
    enum { STEPS = LANCZOS_STEPS };
    const size_t n = krylov->n;
    double matrix[STEPS * STEPS] = {0};
    double along = 0;
    for (size_t v = 0; v < n; v++) {
        krylov->basis[KNOWN * n + v] = (float)(rng_uniform(rng) - 0.5);
    }
    orthonormalise(krylov, KNOWN, &along);
    size_t steps = 0;
    for (bool open = true; open; steps++) {
        float *vector = krylov->basis + (KNOWN + steps) * n;
        multiply(krylov, vector, vector + n);
        const double length = orthonormalise(krylov, KNOWN + steps + 1, &along);
        matrix[steps * STEPS + steps] = along;
        open = steps + 1 < STEPS && steps + 1 + KNOWN < n && length > 1e-4 * fabs(along);
        if (open) {
            matrix[(steps + 1) * STEPS + steps] = length;
        }
    }
    double values[STEPS];
    double vectors[STEPS * STEPS];
    gsl_matrix_view tridiagonal = gsl_matrix_view_array_with_tda(matrix, steps, steps, STEPS);
    gsl_matrix_view ritz = gsl_matrix_view_array_with_tda(vectors, steps, steps, STEPS);
    gsl_vector_view spectrum = gsl_vector_view_array(values, steps);
    gsl_eigen_symmv(&tridiagonal.matrix, &spectrum.vector, &ritz.matrix, workspace);
    const size_t top = gsl_vector_max_index(&spectrum.vector);
    for (size_t i = 0; i < steps; i++) {
        add_multiple(axis, krylov->basis + (KNOWN + i) * n, vectors[i * STEPS + top], n);
    }
}

bool axes_find(const Affinity *affinity, Rng *rng, float *axes)
{
    const size_t n = affinity->weights.n;
    Pool scratch = {0};
    const Krylov krylov = {affinity, n,
                           POOL_ARRAY(&scratch, (KNOWN + LANCZOS_STEPS + 1) * n, float),
                           POOL_ARRAY(&scratch, n, float)};
    gsl_eigen_symmv_workspace *workspace = gsl_eigen_symmv_alloc(LANCZOS_STEPS);
    const bool ok = workspace && !scratch.failed;
    if (ok) {
        double unused = 0;
        for (size_t v = 0; v < n; v++) {
            krylov.basis[v] = sqrtf(affinity->coverage[v]);
            axes[v] = axes[n + v] = 0;
        }
        orthonormalise(&krylov, 0, &unused);
        find_axis(&krylov, workspace, rng, axes);
        add_multiple(krylov.basis + n, axes, 1, n);
        find_axis(&krylov, workspace, rng, axes + n);
        for (size_t i = 0; i < 2 * n; i++) {
            axes[i] /= sqrtf(affinity->coverage[i % n]);
        }
    }
    gsl_eigen_symmv_free(workspace);
    pool_free(&scratch);
    return ok;
}
