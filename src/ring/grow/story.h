// The search's moves, entered in a journal and put into words.
// Every function accepts NULL, which stands for a search that keeps no journal.
#pragma once

#include "graph/names.h"
#include "ring/grow/field.h"
#include "step/journal.h"

typedef enum Rule { RULE_SHARPEN, RULE_GROW, RULE_JOIN, RULE_POLISH, RULE_REGROW, RULE_COUNT } Rule;

typedef struct Story {
    Journal *journal;
    const Names *names;
    const Scoring *scoring;
    const Field *field;
    size_t laid; // how many places growing has filled
} Story;

void story_end_phase(Story *story);

// Lays the order out from the first place not yet filled, leaving its weak links unmade.
// Stops after a vertex that the user chose in place of the search's, and then returns false.
bool story_grow(Story *story, const Vertex *order, Progress *progress);

// Makes every link that is still missing.
void story_join(Story *story);

void story_start(Story *story, const Vertex *order);

// Gains are the field's.
void story_shift(Story *story, size_t from, size_t to, double before, double after);

// A reconnection is told as the reversals that make it, and then as a whole.
void story_turn(Story *story, size_t first, size_t length);
void story_reconnect(Story *story, const size_t cuts[3], bool exchanged, double gain);

void story_regrow(Story *story, const Vertex *order, double gain);
