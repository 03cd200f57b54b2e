// The data as given, beside the same data sorted: what a run sets out to find, and what it found.
#pragma once

#include "figure/subject/figure.h"

FigureFunction panel_puzzle; // sorted by the truth, where that may be seen
FigureFunction panel_result; // sorted by the answer
