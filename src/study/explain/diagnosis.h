// One diagnosis of an answer, whatever made it: a verdict, its evidence, and the findings that
// people walk through.
#pragma once

#include "study/explain/findings.h"

// "search-failure"
const char *diagnosis_verdict_name(const Diagnosis *diagnosis);

// With settings->hide_truth it judges as if there were no truth. It keeps the snapshot's instance
// but not the snapshot.
Diagnosis *diagnosis_make(const Snapshot *snapshot, const Settings *settings, Progress *progress,
                          Error *error);
void diagnosis_free(Diagnosis *diagnosis);

// Adds the first wrong move. `run` is the watched run that was diagnosed, which is left at another
// step, or NULL to run the algorithm again.
bool diagnosis_trace(Diagnosis *diagnosis, Run *run, const Settings *settings, Progress *progress,
                     Error *error);
