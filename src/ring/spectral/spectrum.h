// The leading eigenvalues of a band matrix, and its first two eigenvectors.
#pragma once

#include "ring/spectral/band_matrix.h"

enum { SPECTRUM_VALUES = 6 };

typedef struct Spectrum {
    size_t count;
    double values[SPECTRUM_VALUES]; // greatest first
    double *vectors[2];
    size_t products; // by the matrix; 0 when it was small enough to solve whole
    bool converged;
} Spectrum;

// Whether this build can take a matrix of this size.
bool spectrum_available(size_t n, Error *error);

bool spectrum_find(Spectrum *spectrum, BandMatrix *matrix, uint64_t seed, Pool *pool,
                   Progress *progress, Error *error);
