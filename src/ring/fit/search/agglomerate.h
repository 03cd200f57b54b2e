// A first order by greedy matching: pieces are joined end to end, the most alike first.
#pragma once

#include "ring/fit/search/ends.h"

// An end is judged on up to half its piece, and on at most `most_width` vertices while that finds
// it a partner. False if memory ran out.
bool agglomerate(Arrangement *arrangement, size_t most_width, uint64_t salt);
