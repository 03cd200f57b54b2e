// The decisions of Algorithm 1, apart from the run that makes them, so they can be asked again.
#pragma once

#include "graph/answer.h"
#include "ring/common/best_pairs.h"

typedef enum GreedyRule {
    GREEDY_START,
    GREEDY_ARRANGE,
    GREEDY_ONE,     // |U| = 1
    GREEDY_SEVERAL, // |U| >= 2
    GREEDY_NONE,    // |U| = 0
    GREEDY_RULE_COUNT,
} GreedyRule;

// Step 2 is about to fill `place`. The places before it hold the labelled vertices.
typedef struct Frontier {
    const BestPairs *graph;
    const Answer *answer;
    size_t k, place;
} Frontier;

typedef struct GreedyChoice {
    GreedyRule rule;
    size_t unplaced; // |U|
    size_t passed;   // how many candidates passed the rule's test; it stops unless just one did
    Vertex winner;   // or NO_VERTEX
} GreedyChoice;

typedef enum ArrangeFault {
    ARRANGE_FINE,
    ARRANGE_ENDS,  // the number of ends is not two
    ARRANGE_CLASH, // `culprit.u` has a number of edges that fits no free place
    ARRANGE_PAIR,  // `culprit` is joined and should not be, or the other way round
} ArrangeFault;

// Step 1's order of the start and its neighbours.
typedef struct StartOrder {
    ArrangeFault fault;
    size_t ends;
    Pair culprit;
    size_t inner[2 * LIMIT_K]; // for each neighbour in the start's row, its edges to the others
    Vertex order[2 * LIMIT_K + 1];
} StartOrder;

// The start must have 2k neighbours. The seed picks the direction.
void greedy_arrange(StartOrder *arrangement, const BestPairs *graph, size_t k, Vertex start,
                    uint64_t seed);

GreedyChoice greedy_choose(const Frontier *frontier);

// The row in which a rule of Step 2 looks for unplaced candidates, and its test of one.
Row greedy_candidates(const Frontier *frontier, GreedyRule rule);
bool greedy_passes(const Frontier *frontier, GreedyRule rule, Vertex candidate);

size_t frontier_unplaced_neighbours(const Frontier *frontier, Vertex v);

static inline bool frontier_is_unplaced(const Frontier *frontier, Vertex v)
{
    return frontier->answer->position[v] >= frontier->place;
}

// The paper's sigma(i + 1), whose last neighbour is sought.
static inline Vertex frontier_anchor(const Frontier *frontier)
{
    return frontier->answer->order[frontier->place - frontier->k];
}

// The paper's sigma(i + 2), which settles the cases that the anchor leaves open.
static inline Vertex frontier_witness(const Frontier *frontier)
{
    return frontier->answer->order[frontier->place - frontier->k + 1];
}
