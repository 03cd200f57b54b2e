// Puts the moves of belief propagation into words.
#pragma once

#include "ising/belief/restarts.h"
#include "step/move.h"

typedef enum BeliefRule {
    BELIEF_START,
    BELIEF_UPDATE,
    BELIEF_LEARN,
    BELIEF_JUDGE,
    BELIEF_RULES
} BeliefRule;

// Updates the vertex whose turn it is, and describes that. `sweep` counts from 0.
void narrate_belief(Move *move, const Restarts *restarts, Messages *messages, size_t turn,
                    uint64_t sweep);

// Adds to the last update of a sweep what was then learned.
void narrate_learning(Move *move, const Messages *messages, double change);

void narrate_judgement(Move *move, const Restarts *restarts, size_t groups, double evidence,
                       bool kept);
