// An instance's place among the regimes: on a plane, on a curve, and on a gauge.
#pragma once

#include "figure/subject/figure.h"
#include "study/theory/report.h"

FigureFunction panel_regimes; // what is possible as n grows, over the signal and k or m
FigureFunction panel_chance;  // the chance of exact recovery at this n, against the signal

// One line: the signal's range coloured by regime, with this instance marked on it.
// From 36 letters wide, it names the regime too.
FigureFunction panel_gauge;

// The model as it now stands: a running chain's beta counts.
bool subject_theory(const Subject *subject, TheoryModel *model, Error *error);
