// Rival orders, improved side by side and compared on how well they predict the matrix.
#pragma once

#include "base/progress.h"
#include "ring/fit/contender.h"
#include "ring/fit/hints.h"

enum { MOST_CONTENDERS = 12, HEAT_COUNT = 3 };

typedef struct Race {
    Affinity *affinity;
    const FitHints *hints;
    Progress *progress;
    Error *error;
    size_t n;
    double effort;

    Pool pool;
    const Vertex *neighbours; // see relocate_list_neighbours()
    Answer grown;             // what race_grow() found last
    Contender *rivals;        // best first, once judged
    size_t count, entered;
    double unordered; // the log-likelihood with no order
    Scoring walk;     // if the shortest path has won, its score
    bool failed;      // memory ran out
} Race;

// False once memory has run out or the work is cancelled. Each step then does nothing.
bool race_going(const Race *race);
bool race_allows(const Race *race, Shape shape);

// NULL if the race is over or the shape ruled out. The rival takes over the steps of `history`,
// which may be NULL.
Contender *race_enter(Race *race, const Vertex *order, Shape shape, Origin origin,
                      const Learning *history);

// A ring's order is also tried as a line, cut open where it is weakest.
void race_enter_both_shapes(Race *race, const Vertex *order, Origin origin);

// Gives rounds to the rivals from `first` on, and judges them.
void race_improve(Race *race, size_t first, size_t rounds);

// With `persist`, the winner goes on while it still gains.
void race_run_heats(Race *race, size_t heats, bool persist);

double race_merit(const Race *race, const Contender *rival);
void race_keep_best(Race *race, size_t most);

// Drops all but the first.
void race_keep_first(Race *race);

// In nats: above 0, the best rival predicts better than any order of noise would.
double race_evidence(const Race *race);

// Runs `grow` from `start`, or from nothing if that is NULL.
bool race_grow(Race *race, const Scoring *scoring, const Vertex *start, double effort);
