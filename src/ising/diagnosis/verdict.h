// Chooses the verdict, and words it.
#pragma once

#include "ising/diagnosis/context.h"

// Sets the verdict, the sentence and the advice, once all else in the diagnosis is filled in.
void verdict_reach(SidesDiagnosis *diagnosis, const DiagnosisContext *context);
