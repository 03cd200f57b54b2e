// An answer from outside, shown as a run. An order is laid out from its first vertex on, beside the
// vertices that might have taken each place. Edges and labels have no moves.
#pragma once

#include "step/algorithm.h"

// For --answer and --method. Each takes the answer, of any kind, as the problem's start.
extern const Algorithm answer_algorithm, method_algorithm;
