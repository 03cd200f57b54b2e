// Other runs on the same data, so that blame and advice rest on what was tried.
#pragma once

#include "ising/diagnosis/context.h"

typedef struct Rerun {
    bool done; // else it was refused, cancelled or too costly
    size_t misplaced;
    GroupEvidence groups;
    char options[96]; // that make this run
} Rerun;

// `altered` is the problem with other settings. Without a truth nothing is misplaced.
Rerun rerun_with(const DiagnosisContext *context, const Algorithm *algorithm,
                 const Problem *altered, const char *format, ...) PRINTF_LIKE(4, 5);

// The best method, started at the truth and fitted to it. What it loses, the data do not hold.
Rerun rerun_from_truth(const DiagnosisContext *context);

// Belief propagation as a user would run it, for this many communities, unless that takes long.
Rerun rerun_belief(const DiagnosisContext *context, size_t communities, double effort);

// The best of the built-in methods, none of which sees the truth. It stops at one that misplaces
// no more than `enough`.
Rerun rerun_best(const DiagnosisContext *context, size_t enough);

// Adds to the advice what came of trying it.
void rerun_quote(SidesDiagnosis *diagnosis, const Rerun *rerun);
