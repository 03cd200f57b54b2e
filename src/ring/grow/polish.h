// Local search on a strip: single vertices moved, and stretches reversed or exchanged.
#pragma once

#include "ring/grow/story.h"
#include "ring/grow/strip.h"

typedef struct Polisher {
    Strip *strip;
    Story *story; // told of each move, or NULL
    Progress *progress;
    size_t moves_left;    // wild weights could otherwise keep rounding errors chasing one another
    size_t searches_left; // of the whole strip, for one vertex
    size_t carriage;      // how many more places long moves may disturb, so time stays near linear

    // Scratch, made by polisher_make().
    bool *stale;   // vertices whose surroundings have changed
    bool *untried; // the same, for reconnecting at the link before them
    double *across;
} Polisher;

bool polisher_make(Polisher *polisher, Pool *pool, const Field *field, Progress *progress);

// Improves a whole order until no move helps.
void polish_order(Polisher *polisher, Strip *strip, Story *story);

// Under a true law, chance alone will hardly ever earn this much.
double polish_secure_gain(const Field *field);

// For the moves themselves.

// Whether a move that disturbs so many places can be afforded; if so it is paid for.
bool polisher_afford(Polisher *polisher, size_t places);
void polisher_disturb(Polisher *polisher, size_t place);

// Tries to mend the link before `place` by cutting one or two others. True if it did.
bool reconnect_at(Polisher *polisher, size_t place);
