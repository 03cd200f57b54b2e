// The timeline's side of a journal: running a search into one, and playing it back.
#pragma once

#include "step/algorithm.h"
#include "step/intervention.h"

// Runs the search on the workspace's stage. The journal lives in the workspace's tables.
Journal *journal_record(const Algorithm *algorithm, const Workspace *workspace, bool watched,
                        Interventions interventions);

// A chain's `advance` for a watched journal, once its stage is back at an earlier step.
void journal_replay(void *journal, const Pace *pace);
