// 2-opt and 3-opt moves on the band score. A cut is named by the place that follows it.
#pragma once

#include "ring/grow/local_search.h"

// Tries to mend the link before `place` by cutting one or two others. True if it did.
bool reconnect_at(LocalSearch *local_search, size_t place);
