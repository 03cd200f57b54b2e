// What a verdict is drawn from, and the means of wording one.
#pragma once

#include "ising/diagnosis/mixing_check.h"
#include "ising/diagnosis/result.h"

typedef struct DiagnosisContext {
    const Problem *problem;
    const Stage *stage;
    const MixingCheck *mixing; // NULL where no samples were drawn
    const Answer *truth;       // as given, or NULL
    const int8_t *sides;       // the truth, completed and facing the answer's way; else the answer
    size_t known;              // vertices whose true side is known
    int32_t *tally;            // scratch, one for each vertex
} DiagnosisContext;

typedef struct NounPhrase {
    char text[128];
} NounPhrase;

// Sets the verdict and its sentence, and returns true.
bool context_conclude(SidesDiagnosis *diagnosis, SidesVerdict verdict, const char *format, ...)
    PRINTF_LIKE(3, 4);

// "3 of the 5 misplaced vertices", with the special cases that English needs.
NounPhrase context_some(const SidesDiagnosis *diagnosis, size_t count);
