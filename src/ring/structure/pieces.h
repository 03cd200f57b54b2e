// Each piece of an order on its own: what kind it is, and its best order.
#pragma once

#include "ring/fit/fit.h"

// Calls a piece a cluster if it shows no band alone or, with `strict`, a second direction too.
// Sets `ordered` to whether a fair part of the vertices are in pieces that show an order.
bool pieces_name(Answer *order, const Weights *weights, bool strict, bool *ordered,
                 Progress *progress, Error *error);

// Orders each piece that is no cluster, and lays similar pieces side by side. Pieces that `done`
// has too are only given their kind from it; it may be NULL. `hints` are those of the whole.
bool pieces_order(Answer *order, const Answer *done, const Weights *weights, const FitHints *hints,
                  Progress *progress, Error *error);
