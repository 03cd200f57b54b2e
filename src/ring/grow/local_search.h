// What the moves of local search share: their budget, and which vertices need another look.
#pragma once

#include "ring/grow/local/padded_order.h"
#include "ring/grow/narration.h"

enum { SECURE_MARGIN = 8 }; // nats

typedef struct LocalSearch {
    PaddedOrder *padded;
    Narration *narration; // told of each move, or NULL
    Progress *progress;
    size_t moves_left;    // wild weights could otherwise keep rounding errors chasing one another
    size_t searches_left; // of the whole padded order, for one vertex
    size_t move_budget;   // how many more places long moves may disturb, so time stays near linear

    // Scratch, made by local_search_make().
    bool *stale;   // vertices whose surroundings have changed
    bool *untried; // the same, for reconnecting at the link before them
    double *across;
} LocalSearch;

bool local_search_make(LocalSearch *local_search, Pool *pool, const PairScores *scores,
                       Progress *progress);

// Under a true law, chance alone will hardly ever earn this much.
double polish_secure_gain(const PairScores *scores);

// Whether a move that disturbs so many places can be afforded; if so it is paid for.
bool local_search_afford(LocalSearch *local_search, size_t places);
void local_search_disturb(LocalSearch *local_search, size_t place);
