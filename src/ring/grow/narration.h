// The search's moves, entered in a journal and put into words.
// Every function accepts NULL, which stands for a search that keeps no journal.
#pragma once

#include "graph/names.h"
#include "ring/grow/local/belief_propagation.h"
#include "ring/grow/local/crossover.h"
#include "step/journal.h"

typedef enum GrowRule {
    RULE_SHARPEN,
    RULE_GROW,
    RULE_JOIN,
    RULE_POLISH,
    RULE_REGROW,
    RULE_WEIGH,
    RULE_COUNT
} GrowRule;

typedef struct Narration {
    Journal *journal;
    const Names *names;
    const Scoring *scoring;
    const PairScores *scores;
    bool counts_edges; // gains are edges expected to be right, and not score
    size_t laid;       // how many places growing has filled
} Narration;

void narration_end_phase(Narration *narration);

void narration_sharpen(Narration *narration, const Beliefs *beliefs, size_t rounds);

// Takes a whole order as it stands, for the reason given.
void narration_start(Narration *narration, const Vertex *order, const char *sentence);

// Lays a whole order out from the first place not yet filled, leaving its weak links unmade.
// `across` is its measure. Stops after a vertex that the user chose in place of the search's,
// and then returns false.
bool narration_grow(Narration *narration, const PaddedOrder *order, const double *across,
                    Progress *progress);

// Makes every link that is still missing.
void narration_join(Narration *narration);

// Gains are in the units of `scores`.
void narration_shift(Narration *narration, size_t from, size_t to, double gain);

// A reconnection is entered as the reversals that make it, and then told as a whole. The cuts
// are the places that now follow the new links; the last two are the same if there are only two.
void narration_turn(Narration *narration, size_t first, size_t length);
void narration_reconnect(Narration *narration, const size_t cuts[3], bool exchanged, double gain);

void narration_regrow(Narration *narration, const Vertex *order, Crossover crossover);

// The last move: `edges` more are expected to be right, at a `cost` to the score.
void narration_weigh(Narration *narration, const Vertex *order, double edges, double cost);

static inline Mention narration_name(const Narration *narration, Vertex v)
{
    return mention(narration->names, v);
}
