// An algorithm is written once, in one of two forms, and holds no code for going back.
//
// A chain has cheap moves and sets `start` and `advance`. The timeline goes back by restoring
// its `state` pool and replaying. A search is one function that enters its moves in a journal.
#pragma once

#include "step/goal.h"
#include "step/journal.h"

// What its answer is meant to be, which decides how a wrong one is explained.
typedef enum Aim {
    AIM_ESTIMATE,   // whatever its own criterion gives
    AIM_RULES,      // whatever Algorithm 1's cases give
    AIM_HIGH_SCORE, // the best-scoring answer, as nearly as it can find it
    AIM_BEST_SCORE, // the best-scoring answer, with proof
    AIM_SAMPLE,     // a draw at the inverse temperature stage->beta
} Aim;

typedef struct Algorithm {
    const char *name;         // "greedy"
    const char *title;        // "Algorithm 1"
    const char *summary;      // one sentence
    const char *const *rules; // its steps in words
    size_t rule_count;
    unsigned problems; // a bit for each ProblemKind that it solves: SOLVES(kind)
    AnswerKind answer;
    bool outside; // it only shows the answer, of any kind, that --answer or --method gave
    Aim aim;
    Goal goal; // the threshold that bears on it most

    // The parts of the Tuning that it honours, and whether it follows stage->beta.
    bool takes_start, takes_start_vertex, takes_effort, takes_sweeps, takes_level, takes_beta;
    bool takes_communities; // it finds any number of groups, not only two sides

    // Optional, and quick: says why it cannot take this problem.
    bool (*accepts)(const Problem *problem, Error *error);

    // Returns the chain's state, or NULL with the error set.
    void *(*start)(const Workspace *workspace);
    // Makes at least one move, and counts each in stage->moves.
    void (*advance)(void *state, const Pace *pace);

    JournalSearch *search;

    const struct Algorithm *if_learned; // runs in its place where problem->learning has steps
} Algorithm;

#define SOLVES(kind) (1U << (kind))

// The one of this name in a list that ends with NULL; or NULL.
const Algorithm *algorithm_find(const Algorithm *const *list, const char *name);
