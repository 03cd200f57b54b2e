// `revote`: the power method for the top eigenvector, then Lloyd's iteration: it aligns and votes
// until nothing changes.
#pragma once

#include "step/algorithm.h"

extern const Algorithm ising_revote;
