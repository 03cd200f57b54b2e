// Community problems built by hand, and runs on them. Any failure fails the test.
#pragma once

#include "ising/algorithms.h"
#include "ising/model/model.h"
#include "step/timeline.h"

typedef struct Community {
    Pool pool;
    Problem problem;
    Weights graph;
    Votes votes;
    Names names, polls;
    Answer truth;
    Timeline *timeline; // of the latest run
} Community;

// An alpha of 0 asks for the default.
Community *community_draw(Sibm model, uint64_t seed);

// A user's graph with the default parameters. Every true side starts unknown.
Community *community_from_edges(size_t n, const Edge *edges, size_t count);

// A graph whose first `plus` vertices are on side +1.
Community *community_two_blocks(size_t n, size_t plus, double within, double across, uint64_t seed);

// The first `plus` voters are on side +1. In each poll the sides take opposite lines, and each
// voter follows its side's line with the chance `loyalty`.
Community *community_polls(size_t n, size_t plus, size_t m, double loyalty, uint64_t seed);

// Opens a watched run at step 0, closing any earlier one.
const Stage *community_open(Community *community, const Algorithm *algorithm);
const Stage *community_solve(Community *community, const Algorithm *algorithm);

// How many of `sides` differ from the truth or from its negation, whichever is fewer.
size_t community_wrong(const Community *community, const int8_t *sides);

void community_free(Community *community);

double community_score(const Community *community, const int8_t *sides);
