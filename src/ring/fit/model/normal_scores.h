// Van der Waerden's scores: each weight is replaced by the normal quantile of its rank.
#pragma once

#include "graph/weights.h"

// In place, on a dense matrix, and raised by SCORE_OFFSET. `heavy_tail` tells whether the greatest
// weights stood much further out than normal ones would. False if memory ran out.
bool normal_scores_apply(Weights *weights, bool *heavy_tail);
