#include "ring/spectral/spectrum.h"

#include <gsl/gsl_eigen.h>

#include "ring/spectral/lanczos.h"

// GSL's time grows as n^3, and it cannot be interrupted.
enum { SMALL = 100, MOST_WITHOUT_ARPACK = 500, FEWEST_PRODUCTS = 200 };

// The budget of one Lanczos run, in dense entries visited. Keeping its basis orthogonal costs as
// much for each vertex as a long row, and a sparse entry costs several dense ones.
static const double BUDGET = 1e10;
static const double VERTEX_COST = 200;
static const double SPARSE_COST = 4;

bool spectrum_available(size_t n, Error *error)
{
    return n <= MOST_WITHOUT_ARPACK || lanczos_available(error);
}

// The vertices are shuffled, so that equal eigenvalues cannot favour the input's order.
static bool solve_whole(Spectrum *spectrum, const BandMatrix *matrix, Rng *rng, Pool *pool)
{
    const size_t n = matrix->n;
    double *cells = POOL_ARRAY(pool, 2 * n * n + 3 * n, double);
    Answer shuffled;
    answer_make(&shuffled, pool, ANSWER_ORDER, n);
    gsl_eigen_symmv_workspace *workspace = pool->failed ? NULL : gsl_eigen_symmv_alloc(n);
    if (!workspace) {
        return false;
    }
    answer_shuffle(&shuffled, rng);
    double *unit = cells + 2 * n * n;
    double *column = unit + n;
    for (size_t u = 0; u < n; u++) {
        unit[u] = 1;
        band_matrix_multiply(matrix, unit, column, column + n);
        unit[u] = 0;
        for (size_t v = 0; v < n; v++) {
            cells[shuffled.position[u] * n + shuffled.position[v]] = column[v];
        }
    }
    gsl_matrix_view whole = gsl_matrix_view_array(cells, n, n);
    gsl_matrix_view vectors = gsl_matrix_view_array(cells + n * n, n, n);
    gsl_vector_view values = gsl_vector_view_array(column, n);
    gsl_eigen_symmv(&whole.matrix, &values.vector, &vectors.matrix, workspace);
    gsl_eigen_symmv_free(workspace);
    gsl_eigen_symmv_sort(&values.vector, &vectors.matrix, GSL_EIGEN_SORT_VAL_DESC);
    for (size_t i = 0; i < spectrum->count; i++) {
        spectrum->values[i] = column[i] - matrix->shift;
    }
    for (size_t v = 0; v < n; v++) {
        spectrum->vectors[0][v] = gsl_matrix_get(&vectors.matrix, shuffled.position[v], 0);
        spectrum->vectors[1][v] = gsl_matrix_get(&vectors.matrix, shuffled.position[v], 1);
    }
    return true;
}

// A clean ring's first two eigenvalues are equal, and one Lanczos run sees only one vector of such
// a pair. So the first is found alone, and left out of a second run. Noise parts the two, and one
// run will then do.
static bool solve_leading(Spectrum *spectrum, BandMatrix *matrix, Rng *rng, Progress *progress,
                          Error *error)
{
    const Weights *weights = matrix->evidence.weights;
    const double cost = VERTEX_COST * (double)matrix->n +
                        (weights->dense ? 1 : SPARSE_COST) * (double)weights_entries(weights);
    const size_t runs = matrix->noise > 0 ? 1 : 2;
    bool ok = true;
    for (size_t i = 0; ok && i < runs; i++) {
        Lanczos run = {.wanted = i + 1 < runs ? 1 : spectrum->count - i,
                       .second = runs == 1 ? spectrum->vectors[1] : NULL,
                       .values = spectrum->values + i,
                       .vector = spectrum->vectors[i],
                       .budget = (size_t)fmax(BUDGET / cost, FEWEST_PRODUCTS)};
        for (size_t v = 0; v < matrix->n; v++) {
            run.vector[v] = rng_uniform(rng);
        }
        band_matrix_project(matrix, run.vector);
        ok = lanczos_run(&run, matrix, progress, error);
        spectrum->products += run.products;
        spectrum->converged &= run.converged;
        matrix->known = i + 1 < runs ? run.vector : NULL;
    }
    return ok;
}

bool spectrum_find(Spectrum *spectrum, BandMatrix *matrix, uint64_t seed, Pool *pool,
                   Progress *progress, Error *error)
{
    const size_t n = matrix->n;
    Rng rng = rng_make(seed, STREAM_ALGORITHM, 0);
    *spectrum = (Spectrum){.count = n - 1 < SPECTRUM_VALUES ? n - 1 : SPECTRUM_VALUES,
                           .vectors = {POOL_ARRAY(pool, n, double), POOL_ARRAY(pool, n, double)},
                           .converged = true};
    if (!pool_ok(pool, error)) {
        return false;
    }
    if (n > SMALL && lanczos_available(NULL)) {
        return solve_leading(spectrum, matrix, &rng, progress, error);
    }
    return solve_whole(spectrum, matrix, &rng, pool) || error_out_of_memory(error);
}
