// What the user does to a run from outside.
#pragma once

#include "graph/vertex.h"

typedef enum InterventionKind { INTERVENE_CHOOSE, INTERVENE_BETA } InterventionKind;

// It takes effect once the run has made `after` moves.
typedef struct Intervention {
    InterventionKind kind;
    uint64_t after;
    Vertex vertex;
    double beta;
} Intervention;

typedef struct Interventions {
    const Intervention *at;
    size_t count;
} Interventions;

// The latest entry of this kind for this step, or NULL.
const Intervention *intervention_at(Interventions list, InterventionKind kind, uint64_t after);

// The first step from `after` on that has one, or UINT64_MAX.
uint64_t intervention_next(Interventions list, uint64_t after);

// The first step at which two lists differ, or UINT64_MAX.
uint64_t intervention_difference(Interventions first, Interventions second);
