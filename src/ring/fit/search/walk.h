// Where the noise is in the objects and not in the cells, as in distances between smooth things,
// the objects are taken as a random walk seen through noise. A Kalman filter would then weigh the
// lags geometrically, and with no noise the best order is the shortest path.
#pragma once

#include "graph/score.h"
#include "ring/fit/model/arrangement.h"

// How many times as much rows two apart differ as neighbours do: the median over the order.
double walk_ratio(const Arrangement *arrangement);

// The score of such a walk on these weights.
Scoring walk_scoring(const Weights *weights, double ratio, Shape shape);

// For counts, whose single cells say little: how alike the rows of nearby vertices are.
bool walk_compare_rows(const Arrangement *arrangement, Pool *pool, Weights *likeness, Error *error);
