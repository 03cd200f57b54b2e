// A small dense matrix as normal scores of its ranks, with each row's own level taken out.
#pragma once

#include "base/pool.h"

// Replaces the n * n symmetric cells by the normal scores of their mid-ranks; NaN becomes 0.
// Returns the share of the cells that hold the commonest value.
double rank_scores(double *cells, size_t n, Pool *scratch);

// Takes out the best fit of the form a(u) + a(v): Szekely and Rizzo's U-centring. Needs n > 2.
void centre_rows(double *cells, size_t n, Pool *scratch);
