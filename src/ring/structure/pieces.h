// The last step for an order in pieces: each is ordered on its own, and similar ones are laid
// side by side.
#pragma once

#include "ring/fit/fit.h"
#include "ring/structure/structure.h"

// `hints` are those of the whole matrix's fit. It does nothing to a structure that is whole.
bool pieces_order(Structure *structure, const Weights *weights, const FitHints *hints,
                  Progress *progress, Error *error);
