// All that an algorithm may see. The truth is not here.
#pragma once

#include "graph/names.h"
#include "graph/score.h"
#include "graph/votes.h"
#include "step/learning.h"

typedef enum ProblemKind {
    PROBLEM_RING,  // a hidden ring or line in weights
    PROBLEM_SIBM,  // a drawn block model
    PROBLEM_GRAPH, // the user's graph under the Ising model
    PROBLEM_VOTES, // observed votes
} ProblemKind;

enum { PROBLEM_KINDS = PROBLEM_VOTES + 1 };

// The Stochastic Ising Block Model, in Ye's units.
typedef struct Sibm {
    size_t n;
    double a, b;
    double beta, alpha;
    size_t m;
} Sibm;

#define COMMUNITIES_AUTO SIZE_MAX

// A zero asks for the algorithm's default.
typedef struct Tuning {
    uint64_t seed;
    double effort;       // 1 by default; more trades time for accuracy
    uint64_t sweeps;     // of each chain
    double level;        // `threshold`: the cut, or NaN for the paper's
    bool plain_chain;    // `gibbs` and `metropolis` make no jump between modes
    const Answer *start; // or NULL
    const Vertex
        *grown; // `grow`: its first order, if the fit of a bare file has grown that already
    Vertex start_vertex;
} Tuning;

typedef struct Problem {
    ProblemKind kind;
    size_t n;
    const Names *names;
    Scoring scoring;         // PROBLEM_RING
    Learning learning;       // how the order of a bare file was found, unless it has a flat band
    const Plot *profile;     // of a bare file: mean weight against lag; or NULL
    const Weights *observed; // a file's own weights, which its score may have transformed; or NULL
    const Answer *pieces;    // the pieces and strays that were found in a file, or NULL
    const Weights *graph;    // PROBLEM_SIBM and PROBLEM_GRAPH: sparse, with positive weights
    Sibm sibm;               // the same two; a and b are estimates for the user's graph
    const uint8_t *weight_classes; // of the graph's entries, or NULL: see weight_classes_make()
    size_t communities;            // how many groups to find: 0 for two sides, or COMMUNITIES_AUTO
    const Votes *votes;            // PROBLEM_VOTES
    const Names *polls;
    double beta; // where a chain starts; on orders, 1 is the posterior
    Tuning tuning;
} Problem;
