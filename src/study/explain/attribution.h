// Whether a wrong order is the fault of the data, of the score or of the search, found by running
// other searches: one that starts at the truth, and those that would be advised.
#pragma once

#include "study/explain/remedy.h"
#include "study/run/snapshot.h"

enum { ATTRIBUTION_REMEDIES = 6 };

typedef enum Cause { CAUSE_SEARCH, CAUSE_SCORE, CAUSE_DATA } Cause;

// Where a search ended under the right score: the model's own, or else one fitted to the truth.
typedef struct SearchEnd {
    bool known;
    size_t missed, shared; // the second are missed by the answer too
    double lead;           // its score less the answer's
} SearchEnd;

typedef struct Attribution {
    Cause cause;
    size_t missed;     // by the answer, counting what a stopped run left unplaced
    bool own_score;    // the instance was drawn from the model that scores it
    double truth_lead; // under the right score, the truth's score less the answer's
    SearchEnd from_truth;
    SearchEnd refitted;  // from nothing; only where the score is not the model's own
    size_t unavoidable;  // of the missed edges, those that any method would lose; with from_truth
    size_t remedy_count; // the first is a better search
    Remedy remedies[ATTRIBUTION_REMEDIES];
} Attribution;

// `lead` is the answer's score less the truth's, or NaN if the answer is no whole order: then its
// own rule is the cause, and only the split of the error and the remedies are of use.
bool attribution_find(Attribution *attribution, const Snapshot *snapshot, const Answer *answer,
                      double lead, const Settings *settings, Progress *progress, Error *error);

// With no truth there is nothing to attribute, but better searches can still be tried.
void attribution_try_searches(Attribution *attribution, const Snapshot *snapshot,
                              const Settings *settings, Progress *progress);
