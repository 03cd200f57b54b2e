// The user's changes to a run, with their names resolved.
#pragma once

#include "step/algorithm.h"
#include "step/intervention.h"
#include "study/instance/instance.h"

// An edit of the finished answer.
typedef struct HandEdit {
    ChangeKind kind;
    Vertex u, v, w; // NO_VERTEX where the edit names fewer
} HandEdit;

typedef struct Edits {
    size_t hand_count, intervention_count;
    HandEdit hand[SETTINGS_CHANGES];
    Intervention interventions[SETTINGS_CHANGES];
} Edits;

// Refuses unknown names, and changes that do not suit the algorithm or its kind of answer.
bool edits_resolve(Edits *edits, const Settings *settings, const Instance *instance,
                   const Algorithm *algorithm, AnswerKind kind, Error *error);

static inline Interventions edits_interventions(const Edits *edits)
{
    return (Interventions){edits->interventions, edits->intervention_count};
}

// Returns why the edit changes nothing in this answer, or NULL if it was made.
const char *edit_apply(HandEdit edit, Answer *answer);
void edit_describe(HandEdit edit, const Names *names, const char *idle, double score_change,
                   Move *move);
