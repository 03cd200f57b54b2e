// The matrix whose leading eigenvectors follow the hidden order, as something to multiply by.
//
// For a ring under a stated law it is the paper's: the weights, negated if P lies below Q. For a
// line, or data with uneven rows, each row's sum is taken off the diagonal, which gives Fiedler's
// vectors. An unobserved pair looks like noise. The constant vector is always left out.
#pragma once

#include "ring/common/evidence.h"

typedef struct BandMatrix {
    Evidence evidence;
    size_t n;
    bool laplacian;
    double noise; // the norm of the noise alone, or 0 with no law
    double *diagonal;
    double *scale;       // of each row and column
    double *scaled;      // scratch
    double *strips;      // scratch for a dense product
    double shift;        // added to every eigenvalue, so that those left out lie below the rest
    const double *known; // a unit vector to leave out too, or NULL
} BandMatrix;

bool band_matrix_make(BandMatrix *matrix, const Problem *problem, Pool *pool);

// Takes the vectors that are left out away from `x`.
void band_matrix_project(const BandMatrix *matrix, double *x);

// Sets y to the shifted matrix times x. `scratch` holds n numbers.
void band_matrix_multiply(const BandMatrix *matrix, const double *x, double *y, double *scratch);
