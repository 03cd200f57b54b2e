// What a verdict is drawn from, and the means of wording one.
#pragma once

#include "graph/difference.h"
#include "ising/diagnosis/mixing_check.h"
#include "ising/diagnosis/result.h"
#include "step/algorithm.h"

typedef struct DiagnosisContext {
    const Problem *problem;
    const Algorithm *algorithm; // that made the answer, or NULL
    const Stage *stage;
    const MixingCheck *mixing; // NULL where no samples were drawn
    const Answer *truth;       // as given, or NULL
    Difference difference;     // from it

    // The truth, in which a vertex of unknown group follows the answer; or else the answer.
    Answer reference;
    const int8_t *sides; // the same as two sides that face the answer's way, if that has two

    int32_t *tally; // scratch, one for each vertex
    Progress *progress;
} DiagnosisContext;

typedef struct NounPhrase {
    char text[128];
} NounPhrase;

// Sets the verdict and its sentence, and returns true.
bool context_conclude(SidesDiagnosis *diagnosis, SidesVerdict verdict, const char *format, ...)
    PRINTF_LIKE(3, 4);

// "3 of the 5 misplaced vertices", with the special cases that English needs.
NounPhrase context_some(const SidesDiagnosis *diagnosis, size_t count);

// "side" or "group".
static inline const char *context_noun(const SidesDiagnosis *diagnosis)
{
    return diagnosis->has_groups ? "group" : "side";
}
