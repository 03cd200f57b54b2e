// The greatest eigenvalues of a large matrix, by ARPACK's implicitly restarted Lanczos method.
#pragma once

#include "ring/spectral/band_matrix.h"

typedef struct Lanczos {
    size_t wanted;
    double *values;  // `wanted` of them, greatest first, with the matrix's shift taken off
    double *vector;  // comes as the starting vector; leaves as the greatest value's eigenvector
    double *second;  // NULL, or takes the next value's eigenvector
    size_t budget;   // after this many products it settles for what it has
    size_t products; // how many it took
    bool converged;
} Lanczos;

// Whether this build has ARPACK. `error` names the package.
bool lanczos_available(Error *error);

// Callers in different threads take turns. When cancelled it returns with nothing found.
bool lanczos_run(Lanczos *lanczos, const BandMatrix *matrix, Progress *progress, Error *error);
