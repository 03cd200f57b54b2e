// Aligning and counting samples or polls.
#pragma once

#include "graph/podium.h"
#include "step/algorithm.h"

// Over the voters present in both.
typedef struct Overlap {
    size_t same, different;
} Overlap;

Overlap ballot_overlap(const int8_t *first, const int8_t *second, size_t n);

// How many are +1.
size_t ballot_plus(const int8_t *signs, size_t n);

// Of spins that are all +1 or -1.
static inline double ballot_sum(const int8_t *spins, size_t n)
{
    return 2 * (double)ballot_plus(spins, n) - (double)n;
}

// The paper's rule: -1 for a poll whose inner product with the first is negative, else +1.
int8_t ballot_sign(const Votes *votes, size_t poll);

// Adds a poll, aligned by that rule, to each voter's tally, and shows the majorities so far in
// `answer`. A tied voter stays where it was.
void ballot_count(const Votes *votes, size_t poll, int32_t *tally, Answer *answer);

// The side that a tied voter gets.
int8_t ballot_coin(uint64_t seed, Vertex v);

// Makes the problem's polls the stage's samples, with none aligned. Call it after the last
// allocation: it is false, with the error set, if any has failed.
bool ballot_show_polls(const Workspace *workspace);

// The paper's two kinds of move, for samples or for the problem's polls. Each counts itself in
// the stage, and describes itself if `record` is not NULL. The second ends the run.
void ballot_align(const Problem *problem, Stage *stage, size_t poll, Move *record, size_t rule);
void ballot_decide(const Problem *problem, Stage *stage, const int32_t *tally, Move *record,
                   size_t rule);

// How one poll divides two sides. Index 0 is side -1, and index 1 is side +1.
typedef struct Division {
    size_t present[2], yeas[2];
    double weight;   // half the gap between the sides' mean votes: from -1 to 1
    double midpoint; // between those means
} Division;

// The weight is 0 if either side is wholly absent.
Division ballot_divide(const Votes *votes, size_t poll, const int8_t *sides);

// How far a vote lies from the midpoint, times the weight; 0 for an absence.
static inline double division_lean(const Division *division, double vote)
{
    return division->weight * (vote - vote * vote * division->midpoint);
}

// Adds the poll to each voter's lean.
void ballot_lean(const Votes *votes, size_t poll, const Division *division, double *leans);

// The sum of squares between the sides, over all polls.
double ballot_explained(const Votes *votes, const int8_t *sides);

// Puts the least margin first on a podium, and among equals the first voter.
static inline Entrant ballot_entrant(Vertex v, double margin)
{
    return (Entrant){-margin, NO_VERTEX - v, {v, v}};
}
