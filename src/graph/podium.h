// The best few of many pairs.
#pragma once

#include "base/pool.h"
#include "graph/vertex.h"

typedef struct Entrant {
    double score;
    uint64_t tie; // the greater wins between equal scores
    Pair pair;
} Entrant;

// A heap with the weakest entrant at the top. Setting `count` to 0 empties it.
typedef struct Podium {
    Entrant *at;
    size_t count, capacity;
} Podium;

// The capacity is at least 1.
Podium podium_make(Pool *pool, size_t capacity);

void podium_offer(Podium *podium, Entrant entrant);

// Best first. Empty the podium before the next offer.
void podium_sort(Podium *podium);
void entrants_sort(Entrant *entrants, size_t count);
