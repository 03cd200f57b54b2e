// Why an answer of sides or groups is wrong, or where it is weak. Texts hold names as users wrote
// them.
#pragma once

#include "ising/diagnosis/result.h"
#include "step/algorithm.h"

// The stage may be unfinished, or hold nothing but another tool's answer. `truth` may be NULL.
// So may `algorithm`, which is run again to try advice on its settings.
bool sides_diagnose(SidesDiagnosis *diagnosis, Pool *pool, const Problem *problem,
                    const Algorithm *algorithm, const Stage *stage, const Answer *truth,
                    Progress *progress, Error *error);

// "wrong-phase"
const char *sides_verdict_name(SidesVerdict verdict);

// "Vertex 17 has 3 neighbours on its true side and 5 across; 1 of 3 samples put it on that side."
void sides_describe(const SidesDiagnosis *diagnosis, const Problem *problem, size_t index,
                    char *text, size_t size);
