// How well an order lets the matrix be predicted. Each cell is predicted from the profile and from
// the cells between it and the diagonal, so the result is a log-likelihood that any two orders can
// be compared on, whatever score found them, and whether or not the cells are independent.
#pragma once

#include "ring/fit/model/arrangement.h"

typedef struct Prediction {
    double log_likelihood;  // up to a constant of the data
    double from_neighbours; // the part of it that the profile alone does not give
} Prediction;

// The model was estimated along this order. False if memory ran out.
bool predict_cells(const Arrangement *arrangement, Prediction *prediction);
