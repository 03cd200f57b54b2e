// The search tree of `exact`: orders built place by place, each prefix with a bound on its best
// completion. Vertices are renumbered, and scores are sums of gains (evidence.h).
#pragma once

#include "ring/common/evidence.h"
#include "ring/exact/assignment.h"

enum { BRANCHING_MOST = ASSIGNMENT_MOST, BRANCHING_NODES = 200000000 };

typedef struct Branching Branching;

typedef struct Branch {
    Vertex vertex;
    double bound;
} Branch;

// The vertices that could take the next place, the most promising first.
typedef struct Branches {
    double bound; // of the prefix
    size_t count;
    Branch at[BRANCHING_MOST];
} Branches;

typedef struct Incumbent {
    Vertex order[BRANCHING_MOST];
    double score; // minus infinity before there is one
} Incumbent;

// NULL if memory ran out.
Branching *branching_make(const Problem *problem, Pool *pool, Progress *progress);

// The problem's own vertex.
Vertex branching_vertex(const Branching *tree, Vertex v);

// In the problem's units: a sum of L.
double branching_log_likelihood(const Branching *tree, double score);

// Bounds the prefix of `depth` places. There are no branches if it cannot beat the incumbent.
void branching_expand(Branching *tree, size_t depth, Branches *branches);

// Extends the prefix of `depth` places, which must be the latest expanded at that depth.
void branching_place(Branching *tree, size_t depth, Vertex v);

// Searches all completions of the prefix, unless it gives up.
void branching_search(Branching *tree, size_t depth);

// Improves an order by moving vertices and reversing stretches. True if it becomes the incumbent.
bool branching_offer(Branching *tree, const Vertex *order);

const Incumbent *branching_incumbent(const Branching *tree);
bool branching_can_win(const Branching *tree, double bound);
uint64_t branching_nodes(const Branching *tree);

// Whether it was cancelled, or has bounded BRANCHING_NODES prefixes.
bool branching_gave_up(const Branching *tree);
