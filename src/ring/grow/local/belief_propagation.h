// How likely each vertex's heaviest pairs are to be edges, by belief propagation. A vertex has
// only 2k edges, so its pairs compete; and the ends of an edge share neighbours, so they conspire.
#pragma once

#include "ring/grow/local/pair_scores.h"

// Rows of pairs. Every pair stands in both of its rows.
typedef struct Beliefs {
    size_t *row_start; // n + 1, or NULL before any sharpening
    Vertex *columns;
    size_t *twin; // where the same pair stands in its other row
    float *chance;
    float *odds;    // from the pair's weight alone
    float *support; // the expected number of shared neighbours
    float *message; // the factor that this row's vertex puts on the odds
} Beliefs;

bool beliefs_make(Beliefs *beliefs, Pool *pool, const PairScores *scores);

// One round. `scratch` holds n zeros, before and after. Returns the mean change in a chance.
double beliefs_sharpen(Beliefs *beliefs, const PairScores *scores, float *scratch);

// The sum over the pairs of chance * (1 - chance).
double beliefs_doubt(const Beliefs *beliefs, const PairScores *scores);
