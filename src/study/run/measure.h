// Numbers that describe a state of a run: its score, and the curves of its trace.
#pragma once

#include "step/stage.h"
#include "study/instance/instance.h"

enum { TRACE_POINTS = 512, TRACE_CURVES = 3 };

// Measures along the run, at evenly spaced steps up to the current one.
typedef struct Trace {
    size_t curve_count;
    const char *labels[TRACE_CURVES]; // energy, magnetisation, overlap; or score, missed
    bool uses_truth[TRACE_CURVES];
    size_t count;
    uint64_t steps[TRACE_POINTS + 1];
    double values[TRACE_CURVES][TRACE_POINTS + 1];
} Trace;

// Remembers the last order by blocks, so that scoring one much like it costs little.
typedef struct Scorer {
    Pool pool;
    Vertex *order;
    bool *linked;
    bool *changed;
    double *sums;
} Scorer;

double scorer_score(Scorer *scorer, const Problem *problem, const Answer *answer);

// Names the curves that this run has.
void trace_start(Trace *trace, const Instance *instance, const Stage *stage);

// Fills point `index`.
void trace_measure(Trace *trace, size_t index, const Instance *instance, const Stage *stage,
                   Scorer *scorer);
