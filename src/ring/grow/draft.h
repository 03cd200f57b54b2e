// One attempt at an order: pieces are grown, tidied and pruned until they can be made whole.
#pragma once

#include "ring/grow/polish.h"
#include "ring/grow/prune.h"
#include "ring/grow/sprout.h"

// What all the drafts of a search share.
typedef struct Plan {
    const Field *field;
    const Beliefs *beliefs; // or NULL
    uint64_t seed;
    double effort;
    Progress *progress;
} Plan;

typedef struct Draft {
    const Field *field;
    Progress *progress;
    double effort;
    Rng rng;
    Season season;
    float *worth; // what each vertex has lately earned
    Pieces pieces;
    Polisher polisher;
    Strip strip, spare;
    bool failed; // memory ran out
} Draft;

bool draft_make(Draft *draft, Pool *pool, const Plan *plan, size_t stream);

// Each of these leaves a whole order on the strip.

// From nothing. It settles for what it has once it has done `allowance` more work.
void draft_grow(Draft *draft, double allowance);

// From the stretches of herd[member] that are sound, and that another member shares. A pair that
// the whole herd holds is rewarded with about `conformity` nats.
void draft_regrow(Draft *draft, const Strip *herd, size_t herd_size, size_t member,
                  double conformity);

// From the first `count` vertices of `order`, which stay as they are.
void draft_continue(Draft *draft, const Vertex *order, size_t count);

void draft_anneal(Draft *draft, size_t sweeps);
void draft_polish(Draft *draft, Story *story);

// Whether every link of the polished order is stronger than chance could make it.
bool draft_is_sound(const Draft *draft);
