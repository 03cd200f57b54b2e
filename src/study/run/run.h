// An algorithm at work on an instance, followed by the user's edits. One thread uses it at a time.
#pragma once

#include "step/algorithm.h"
#include "study/run/measure.h"

#define RUN_END UINT64_MAX

typedef struct Run Run;

typedef enum RunMode {
    RUN_UNWATCHED, // full speed, straight to the end
    RUN_STEPPED,   // any step, with each move described
    RUN_TRACED,    // the same, with curves of its progress
} RunMode;

// Opens at step 0, or at the end if unwatched. A search does its work within
// this call, and if cancelled gives its best so far. So does a --method.
Run *run_open(const Instance *instance, const Settings *settings, RunMode mode, Progress *progress,
              Error *error);
void run_close(Run *run);

// Takes up the changes in `settings`, except those to weights, which need a new instance. It
// reruns only what they affect, and stays at its step if it can. A failure changes nothing.
bool run_update(Run *run, const Settings *settings, Progress *progress, Error *error);

// Each stops early at either end, or when cancelled.
void run_seek(Run *run, uint64_t step, Progress *progress);
void run_next_phase(Run *run, Progress *progress);
void run_previous_phase(Run *run, Progress *progress);

const Instance *run_instance(const Run *run);
const Algorithm *run_algorithm(const Run *run);
const Stage *run_stage(const Run *run);
const Move *run_move(const Run *run); // NULL at step 0 and when unwatched
const Trace *run_trace(Run *run);     // empty unless traced

// Whether no move is left, by the algorithm or by hand.
bool run_has_ended(const Run *run);

// Whether the latest move is one of the user's edits.
bool run_is_edited(const Run *run);

// Of the current answer. Asking again after a small move costs little.
double run_score(Run *run);

// The time spent in the algorithm.
double run_seconds(const Run *run);

// The part of that which was spent while the instance was loaded.
double run_learning_seconds(const Run *run);

// The end of what a --method printed on standard error, or "".
const char *run_last_words(const Run *run);
