// A first order by greedy matching: pieces are joined end to end, the most alike first.
#pragma once

#include "ring/fit/search/ends.h"

typedef void RoundHook(void *context, size_t pieces);

// An end is judged on up to half its piece. False if memory ran out.
bool agglomerate(Arrangement *arrangement, uint64_t salt, RoundHook *after_round, void *context);
