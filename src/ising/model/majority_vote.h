// Aligning and counting samples or polls.
#pragma once

#include "graph/top_k.h"
#include "step/algorithm.h"

// Over the voters present in both.
typedef struct Overlap {
    size_t same, different;
} Overlap;

Overlap majority_overlap(const int8_t *first, const int8_t *second, size_t n);

// How many are +1.
size_t majority_plus(const int8_t *signs, size_t n);

// Of spins that are all +1 or -1.
static inline double majority_sum(const int8_t *spins, size_t n)
{
    return 2 * (double)majority_plus(spins, n) - (double)n;
}

// The paper's rule: -1 for a poll whose inner product with the first is negative, else +1.
int8_t majority_sign(const Votes *votes, size_t poll);

// Adds a poll, aligned by that rule, to each voter's tally, and shows the majorities so far in
// `answer`. A tied voter stays where it was.
void majority_count(const Votes *votes, size_t poll, int32_t *tally, Answer *answer);

// The side that a tied voter gets.
int8_t majority_coin(uint64_t seed, Vertex v);

// Makes the problem's polls the stage's samples, with none aligned. Call it after the last
// allocation: it is false, with the error set, if any has failed.
bool majority_show_polls(const Workspace *workspace);

// The paper's two kinds of move, for samples or for the problem's polls. Each counts itself in
// the stage, and describes itself if `record` is not NULL. The second ends the run.
void majority_align(const Problem *problem, Stage *stage, size_t poll, Move *record, size_t rule);
void majority_decide(const Problem *problem, Stage *stage, const int32_t *tally, Move *record,
                     size_t rule);

// How one poll divides two sides. Index 0 is side -1, and index 1 is side +1.
typedef struct Division {
    size_t present[2], yeas[2];
    double weight;   // half the gap between the sides' mean votes: from -1 to 1
    double midpoint; // between those means
} Division;

// The weight is 0 if either side is wholly absent.
Division majority_divide(const Votes *votes, size_t poll, const int8_t *sides);

// How far a vote lies from the midpoint, times the weight; 0 for an absence.
static inline double division_lean(const Division *division, double vote)
{
    return division->weight * (vote - vote * vote * division->midpoint);
}

// Adds the poll to each voter's lean.
void majority_lean(const Votes *votes, size_t poll, const Division *division, double *leans);

// The sum of squares between the sides, over all polls.
double majority_explained(const Votes *votes, const int8_t *sides);

// Puts the least margin first in a TopK, and among equals the first voter.
static inline RankedPair majority_ranked(Vertex v, double margin)
{
    return (RankedPair){-margin, NO_VERTEX - v, {v, v}};
}
