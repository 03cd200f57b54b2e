// NumPy's .npy: the header, and the values of any plain numeric type.
#pragma once

#include "io/text/source.h"

enum { NPY_BATCH = 4096 };

typedef struct Npy {
    char kind;   // b, i, u or f
    size_t size; // of an item
    bool swapped, fortran;
    size_t dimensions, shape[2];
    size_t count, done; // items in all, and so far
} Npy;

bool npy_recognise(const Source *source);
bool npy_open(Source *source, Npy *npy);

// Reads the next items, at most NPY_BATCH of them.
bool npy_read(Source *source, Npy *npy, double *values, size_t count);
