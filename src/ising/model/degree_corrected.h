// Two sides of a graph under the degree-corrected block model of Karrer and Newman, in which a
// pair's expected weight is the product of its degrees and a rate for its two sides.
#pragma once

#include "graph/weights.h"

// Sums over the rows, so each pair counts twice. The mean weight counts as 1.
typedef struct Blocks {
    double weight;    // of w
    double agreement; // of w sigma_i sigma_j
    double charge;    // of w sigma_i
} Blocks;

// The fitted model's field on a vertex of degree d: coupling S + d (bias - repulsion D), where D
// sums degree times spin over the other vertices.
typedef struct BlockField {
    double coupling, bias, repulsion;
} BlockField;

Blocks blocks_count(const Weights *graph, const int8_t *spins);

double blocks_modularity(Blocks blocks);

// The log-likelihood ratio of these sides against none; negated if they hold fewer edges than
// chance would give them. Unlike modularity, it does not favour sides of equal size.
double blocks_score(Blocks blocks);

BlockField blocks_field(Blocks blocks);
