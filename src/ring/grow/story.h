// The search's moves, entered in a journal and put into words.
// Every function accepts NULL, which stands for a search that keeps no journal.
#pragma once

#include "graph/names.h"
#include "ring/grow/blend.h"
#include "ring/grow/sharpen.h"
#include "step/journal.h"

typedef enum Rule {
    RULE_SHARPEN,
    RULE_GROW,
    RULE_JOIN,
    RULE_POLISH,
    RULE_REGROW,
    RULE_WEIGH,
    RULE_COUNT
} Rule;

typedef struct Story {
    Journal *journal;
    const Names *names;
    const Scoring *scoring;
    const Field *field;
    bool counts_edges; // gains are edges expected to be right, and not score
    size_t laid;       // how many places growing has filled
} Story;

void story_end_phase(Story *story);

void story_sharpen(Story *story, const Beliefs *beliefs, size_t rounds);

// Takes a whole order as it stands, for the reason given.
void story_start(Story *story, const Vertex *order, const char *sentence);

// Lays a whole order out from the first place not yet filled, leaving its weak links unmade.
// `across` is its measure. Stops after a vertex that the user chose in place of the search's,
// and then returns false.
bool story_grow(Story *story, const Strip *order, const double *across, Progress *progress);

// Makes every link that is still missing.
void story_join(Story *story);

// Gains are the field's.
void story_shift(Story *story, size_t from, size_t to, double gain);

// A reconnection is entered as the reversals that make it, and then told as a whole. The cuts
// are the places that now follow the new links; the last two are the same if there are only two.
void story_turn(Story *story, size_t first, size_t length);
void story_reconnect(Story *story, const size_t cuts[3], bool exchanged, double gain);

void story_regrow(Story *story, const Vertex *order, Blend blend);

// The last move: `edges` more are expected to be right, at a `cost` to the score.
void story_weigh(Story *story, const Vertex *order, double edges, double cost);

static inline const char *story_name(const Story *story, Vertex v)
{
    return names_at(story->names, v);
}
