// Local search on a strip: single vertices moved, and stretches reversed or exchanged.
#pragma once

#include "ring/grow/local/padded_order.h"
#include "ring/grow/narration.h"

typedef struct LocalSearch {
    PaddedOrder *strip;
    Narration *narration; // told of each move, or NULL
    Progress *progress;
    size_t moves_left;    // wild weights could otherwise keep rounding errors chasing one another
    size_t searches_left; // of the whole strip, for one vertex
    size_t move_budget;   // how many more places long moves may disturb, so time stays near linear

    // Scratch, made by local_search_make().
    bool *stale;   // vertices whose surroundings have changed
    bool *untried; // the same, for reconnecting at the link before them
    double *across;
} LocalSearch;

bool local_search_make(LocalSearch *local_search, Pool *pool, const PairScores *scores,
                       Progress *progress);

// Improves a whole order until no move helps.
void polish_order(LocalSearch *local_search, PaddedOrder *strip, Narration *narration);

// Under a true law, chance alone will hardly ever earn this much.
double polish_secure_gain(const PairScores *scores);

// For the moves themselves.

// Whether a move that disturbs so many places can be afforded; if so it is paid for.
bool local_search_afford(LocalSearch *local_search, size_t places);
void local_search_disturb(LocalSearch *local_search, size_t place);

// Tries to mend the link before `place` by cutting one or two others. True if it did.
bool reconnect_at(LocalSearch *local_search, size_t place);
