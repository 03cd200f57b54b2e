// One round of growth: extend every piece, and start new ones among the loose vertices.
#pragma once

#include "ring/grow/beam.h"

typedef struct Season {
    size_t width;
    double thrift;
    Advice advice;
    size_t next_seed; // where the last round left off
    double work;      // so far, as in Shoot
} Season;

// False if memory ran out.
bool sprout_round(Pieces *pieces, const Field *field, Season *season, Progress *progress);
