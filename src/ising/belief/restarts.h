// Where belief propagation starts, each time that it does, and which of its results is kept.
// One run finds one fixed point, for one number of groups; the evidence chooses among them.
#pragma once

#include "ising/belief/greedy_groups.h"
#include "ising/belief/messages.h"

typedef enum RestartKind {
    RESTART_GIVEN,    // the user's labels
    RESTART_NOISE,    // equal groups, and beliefs that are nearly flat
    RESTART_WEIGHTS,  // the same, taking heavy edges to be likelier inside
    RESTART_GREEDY,   // the greedy search's groups
    RESTART_ONE_MORE, // noise, with one more group than the last time
    RESTART_UNEQUAL,  // the best so far, now that its groups may differ in size and rate
    RESTART_SPLIT,    // the best so far, with one group as two
    RESTART_MERGE,    // the best so far, with two groups as one
    RESTART_NONE,
} RestartKind;

typedef struct FixedPoint {
    BlockModel model; // with no groups until there is one
    float *beliefs;   // as in Messages
    double evidence;
} FixedPoint;

typedef struct Restarts {
    const Problem *problem;
    const GreedyGroups *greedy; // with no groups if labels were given
    size_t wanted;              // groups, or 0 to find their number
    size_t capacity;            // the most groups that the messages have room for
    Label *labels;              // scratch

    RestartKind kind; // of the present run
    size_t count;     // of runs begun
    size_t changes;   // how many of those were merges and splits
    size_t failures;  // runs of this kind in a row that were not kept
    size_t last_groups;
    FixedPoint best;
} Restarts;

// Chooses the next kind of run, and begins it. RESTART_NONE if there is no more to try.
RestartKind restarts_next(Restarts *restarts, Messages *messages);

// Ends a run, and returns whether it is now the best.
bool restarts_judge(Restarts *restarts, const Messages *messages, double evidence);

// The first of the likeliest groups, from 0.
static inline size_t likeliest_group(const float *belief, size_t count)
{
    size_t best = 0;
    for (size_t r = 1; r < count; r++) {
        best = belief[r] > belief[best] ? r : best;
    }
    return best;
}
