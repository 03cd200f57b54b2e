// One round of growth: extend every path, and start new ones among the loose vertices.
#pragma once

#include "ring/grow/beam/beam_search.h"

typedef struct GrowthState {
    size_t width;
    double penalty_scale;
    SearchBias search_bias;
    size_t next_seed; // where the last round left off
    double work;      // so far, as in Extension
} GrowthState;

// False if memory ran out.
bool extend_paths(Paths *paths, const PairScores *scores, GrowthState *growth, Progress *progress);
