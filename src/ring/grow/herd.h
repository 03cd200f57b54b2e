// Orders grown independently, which then mend one another. Their mistakes are mostly in different
// places, so what two of them share can be trusted, and only the rest need be grown again.
#pragma once

#include "ring/grow/draft.h"

// Two drafts work at a time, each with its own random stream, and their results are taken in
// turn. The threads therefore change nothing.
enum { HERD_DRAFTS = 2, HERD_MOST = 48 };

typedef struct Herd {
    Plan plan;
    Story *story; // told of each gain in the best order
    Pool pool;
    Draft drafts[HERD_DRAFTS]; // each is made when first needed
    Strip best;
    Strip members[HERD_MOST];
    size_t size;
    bool failed; // memory ran out
} Herd;

// NULL if memory ran out.
Draft *herd_draft(Herd *herd, size_t which);

// Has the first `count` drafts grow orders from nothing, with `allowance` work each.
// All are polished but the very first, so that its polishing can be watched.
void herd_grow(Herd *herd, size_t count, double allowance);

// Blends a whole order into the best, or makes it the best if it is the first. Returns the gain.
double herd_offer(Herd *herd, Strip *order);

// Makes a draft's order a member, and offers it.
void herd_admit(Herd *herd, size_t which);

// Regrows two members, from `first`. Returns what the best order gained.
double herd_breed(Herd *herd, size_t first, double conformity);

// The share of the first member's neighbours that lie far apart in the second.
double herd_discord(const Herd *herd);

double herd_work(const Herd *herd);
bool herd_has_failed(const Herd *herd);
