#include "ring/spectral/lanczos.h"

#ifdef HAVE_ARPACK

#include <arpack.h>
#include <pthread.h>
#include <string.h>
#include <time.h>

enum { BASIS = 48, WORK = BASIS * (BASIS + 8), ARPACK_DONE = 99 };

// Relative to the shifted eigenvalue.
static const double FINEST_TOLERANCE = 1e-9;

// ARPACK keeps its state in static variables.
static pthread_mutex_t arpack_turn = PTHREAD_MUTEX_INITIALIZER;

typedef struct Buffers {
    double *basis, *vectors, *work, *scratch;
} Buffers;

bool lanczos_available(Error *error)
{
    (void)error;
    return true;
}

static bool wait_for_turn(const Progress *progress)
{
    while (pthread_mutex_trylock(&arpack_turn) != 0) {
        if (progress_cancelled(progress)) {
            return false;
        }
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    }
    return true;
}

// Noise spaces the top eigenvalues about its norm times n^(-2/3) apart: a hundredth of that will
// do.
static double tolerance_for(const BandMatrix *matrix)
{
    const double spacing = matrix->noise * pow((double)matrix->n, -2.0 / 3);
    return fmax(spacing / 100 / matrix->shift, FINEST_TOLERANCE);
}

// ARPACK gives no vector that has not converged, so once the budget is spent any will do.
static bool iterate(Lanczos *run, const BandMatrix *matrix, const Buffers *buffers,
                    Progress *progress, Error *error)
{
    const a_int n = (a_int)matrix->n;
    const a_int wanted = (a_int)run->wanted;
    a_int parameters[11] = {[0] = 1, [2] = INT32_MAX, [6] = 1}; // exact shifts, restarts, mode
    a_int pointers[14] = {0};
    a_int request = 0;
    a_int info = 1; // start from our vector
    double work[WORK];
    double tolerance = tolerance_for(matrix);
    for (;;) {
        dsaupd_c(&request, "I", n, "LA", wanted, tolerance, run->vector, BASIS, buffers->basis, n,
                 parameters, pointers, buffers->work, work, WORK, &info);
        if (request == ARPACK_DONE) {
            break;
        }
        if (!progress_report(progress, "finding eigenvectors", (double)run->products,
                             (double)run->budget)) {
            return true;
        }
        band_matrix_multiply(matrix, buffers->work + pointers[0] - 1,
                             buffers->work + pointers[1] - 1, buffers->scratch);
        tolerance = ++run->products < run->budget ? tolerance : 1;
    }
    a_int selected[BASIS] = {0};
    double values[BASIS];
    if (info == 0) {
        dseupd_c(1, "A", selected, values, buffers->vectors, n, 0, "I", n, "LA", wanted, tolerance,
                 run->vector, BASIS, buffers->basis, n, parameters, pointers, buffers->work, work,
                 WORK, &info);
    }
    if (info != 0) {
        return error_set(error, "ARPACK failed with code %d", (int)info);
    }
    for (size_t i = 0; i < run->wanted; i++) {
        run->values[i] = values[run->wanted - 1 - i] - matrix->shift;
    }
    memcpy(run->vector, buffers->vectors + (run->wanted - 1) * matrix->n,
           matrix->n * sizeof *run->vector);
    if (run->second) {
        memcpy(run->second, buffers->vectors + (run->wanted - 2) * matrix->n,
               matrix->n * sizeof *run->second);
    }
    run->converged = run->products < run->budget;
    return true;
}

bool lanczos_run(Lanczos *lanczos, const BandMatrix *matrix, Progress *progress, Error *error)
{
    const size_t n = matrix->n;
    Pool pool = {0};
    const Buffers buffers = {POOL_ARRAY(&pool, n * BASIS, double),
                             POOL_ARRAY(&pool, n * lanczos->wanted, double),
                             POOL_ARRAY(&pool, n * 3, double), POOL_ARRAY(&pool, n, double)};
    bool ok = pool_ok(&pool, error);
    if (ok && wait_for_turn(progress)) {
        ok = iterate(lanczos, matrix, &buffers, progress, error);
        pthread_mutex_unlock(&arpack_turn);
    }
    pool_free(&pool);
    return ok;
}

#else

bool lanczos_available(Error *error)
{
    return error_set(error, "spectral needs ARPACK at this size: install libarpack2-dev and build "
                            "again");
}

bool lanczos_run(Lanczos *lanczos, const BandMatrix *matrix, Progress *progress, Error *error)
{
    (void)lanczos;
    (void)matrix;
    (void)progress;
    return lanczos_available(error);
}

#endif
