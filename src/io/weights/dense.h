// From a square of values as the file had them to symmetric weights.
#pragma once

#include "io/weights/reading.h"

typedef struct Triangle {
    bool upper;    // listed row by row
    bool diagonal; // included
} Triangle;

#define NOT_SYMMETRIC "it is not symmetric: averaged the two values of "

// Keeps a value of the diagonal, to be written back.
bool dense_keep_diagonal(Reading *reading, size_t n, size_t v, float value);

bool dense_make(Reading *reading, size_t n, size_t line);

// Spreads a packed triangle, which lies at the start of the matrix's own memory, over the matrix.
void dense_unpack(Weights *weights, Triangle triangle);

// Drops the diagonal, refuses infinities and makes the rest symmetric.
// `lines` has the line of each row, or is NULL.
bool dense_finish(Reading *reading, const size_t *lines);
