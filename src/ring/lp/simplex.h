// A growing linear programme on GLPK: maximise a sum of bounded variables, each with a gain,
// under constraints whose coefficients are all 1. Rows and columns count from 0.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct Simplex Simplex;

typedef enum SimplexResult { SIMPLEX_OPTIMAL, SIMPLEX_UNFINISHED, SIMPLEX_FAILED } SimplexResult;

// Whether this build has GLPK. `error` names the package.
bool simplex_available(const char *algorithm, Error *error);

// Calls `work` with an empty programme, and frees it afterwards. If GLPK fails, `work` is left
// at once, so all its memory must be reachable from `context`. Threads may do this side by side.
bool simplex_with(bool (*work)(Simplex *simplex, void *context), void *context, Error *error);

// The sum of these columns is `bound`, or at most that. No column may be named twice.
void simplex_add_row(Simplex *simplex, double bound, bool equal, const size_t *columns,
                     size_t count);

// A variable from 0 to `most`. It starts at `most` if `raised`: raise those whose gain exceeds
// their rows' prices, and the dual simplex method can carry on from where it was.
void simplex_add_column(Simplex *simplex, double gain, double most, bool raised, const size_t *rows,
                        size_t count);

void simplex_set_gain(Simplex *simplex, size_t column, double gain);

// The primal method leaves an optimal answer as it is; the dual one is quicker, but may trade it
// for an equal one.
typedef enum SimplexMethod { SIMPLEX_DUAL, SIMPLEX_PRIMAL } SimplexMethod;

// Goes on for at most this many pivots.
SimplexResult simplex_solve(Simplex *simplex, SimplexMethod method, size_t pivots);

size_t simplex_pivots(Simplex *simplex);
double simplex_value(Simplex *simplex, size_t column);
double simplex_profit(Simplex *simplex, size_t column);
double simplex_price(Simplex *simplex, size_t row);
