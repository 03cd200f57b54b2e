// A kind of problem, with all that differs between the kinds. load.c has the table.
#pragma once

#include "step/algorithm.h"

typedef struct Loading Loading;

typedef struct InstanceKind {
    const char *noun;       // "a ring"
    const char *members;    // "vertices"
    const char *truth_hint; // a way to give a truth besides --truth, to end a sentence; or ""
    const char *no_theory;  // why no thresholds apply, or NULL
    AnswerKind hidden;      // what is to be found: an order, or labels
    bool pairs;             // its matrix has a weight for each pair, and so is a graph too

    const Algorithm *const *algorithms; // those among which its own are found
    const char *usual;                  // the name of the default

    bool (*load)(const Loading *loading);
    double (*score)(const Problem *problem, const Answer *answer);
} InstanceKind;
