// Numbers that describe a state of a run: its score, and the curves of its trace.
#pragma once

#include "study/run/run.h"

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
