// A run at one step, with all that it refers to. It never changes, and is shared by counting.
#pragma once

#include "figure/figure.h"
#include "study/diagnosis_moves.h"

// An instance, which outlives its run for as long as any moment of it is held.
typedef struct Source {
    atomic_size_t holders;
    Instance *instance;
    FigureCache *cache; // filled, so any thread may read it
} Source;

typedef struct Moment {
    atomic_size_t holders;
    Source *source;
    Settings settings; // those that the run was opened with
    Snapshot *snapshot;
    bool at_end, by_hand;
    Judgement judgement; // of the move that led here
} Moment;

// Each starts with one holder.
Source *source_load(const Settings *settings, Progress *progress, Error *error);
Moment *moment_take(Source *source, Run *run, const Settings *settings);

Moment *moment_hold(Moment *moment);

// NULL is allowed.
void source_release(Source *source);
void moment_release(Moment *moment);
