// Ising samples or observed votes: +1, -1, or 0 for an absence.
#pragma once

#include "graph/vertex.h"

typedef struct Votes {
    size_t n;       // voters
    size_t m;       // polls
    int8_t *values; // poll by poll: m rows of n
} Votes;

static inline int8_t *votes_poll(const Votes *votes, size_t poll)
{
    return votes->values + poll * votes->n;
}
