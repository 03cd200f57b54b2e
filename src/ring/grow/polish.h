// Local search: single vertices moved (Or-opt), and stretches reversed or exchanged.
#pragma once

#include "ring/grow/local_search.h"

// Improves a whole order until no move helps.
void polish_order(LocalSearch *local_search, PaddedOrder *padded, Narration *narration);
