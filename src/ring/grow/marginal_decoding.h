// Maximum-marginal decoding: settles the best order between its score and the chances of its pairs.
#pragma once

#include "ring/grow/population.h"

// Whether the chances of pairs can be estimated.
bool weigh_is_possible(const PairScores *scores);

// For a population that has searched on beliefs in place of `scores`.
// Beliefs cover only the listed pairs, and allow several cycles, so L may overrule them, though
// not on a close call. If few pairs are in doubt the best score may well be exact, and is sought.
void weigh_by_score(Population *population, const PairScores *scores, const Beliefs *beliefs);

// Polishes the best order once more, on the chances of its pairs.
void weigh_by_samples(Population *population);
