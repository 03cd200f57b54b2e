// A run at one step, with all that it refers to. It never changes, and is shared by counting.
#pragma once

#include "figure/subject/figure.h"
#include "study/explain/wrong_moves.h"

// An instance, which outlives its run for as long as any moment of it is held.
typedef struct SharedInstance {
    atomic_size_t holders;
    Instance *instance;
    FigureCache *cache; // filled, so any thread may read it
} SharedInstance;

typedef struct Moment {
    atomic_size_t holders;
    SharedInstance *source;
    Settings settings; // those that the run was opened with
    Snapshot *snapshot;
    bool at_end;
    Judgement judgement; // of the move that led here
} Moment;

// Each starts with one holder.
SharedInstance *shared_instance_load(const Settings *settings, const PreviewWatcher *watcher,
                                     Progress *progress, Error *error);
SharedInstance *shared_instance_make(Instance *instance,
                                     Error *error); // it takes the instance over
Moment *moment_take(SharedInstance *source, Run *run, const Settings *settings);

Moment *moment_hold(Moment *moment);

// NULL is allowed.
void shared_instance_release(SharedInstance *source);
void moment_release(Moment *moment);
