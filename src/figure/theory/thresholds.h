// The parts of the `theory` figure. Without a snapshot, each takes the model from the settings.
#pragma once

#include "figure/subject/figure.h"
#include "study/theory/report.h"

FigureFunction panel_regimes;  // what is possible as n grows, over the signal and k or m
FigureFunction panel_chance;   // the chance of exact recovery at this n, against the signal
FigureFunction panel_margins;  // a bar for each condition
FigureFunction panel_forecast; // the same in words, with the quantities and the caveats

// One line: the signal's range coloured by regime, with this instance marked on it.
// From 36 letters wide, it names the regime too.
FigureFunction panel_gauge;

// The model as it now stands: a running chain's beta counts.
bool subject_theory(const Subject *subject, TheoryModel *model, Error *error);
