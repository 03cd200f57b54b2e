// What the theory says of a model, in numbers and words: for the command, the view and the figure.
#pragma once

#include "base/lines.h"
#include "study/theory/theory.h"

enum { REPORT_QUANTITIES = 12, REPORT_SENTENCE_BYTES = 320 };

typedef struct Quantity {
    const char *key; // under --json
    const char *symbol, *meaning;
    double value; // NaN where there is none
} Quantity;

typedef struct Condition {
    Goal goal;
    const char *key; // under --json
    const char *title, *formula;
    double margin;
    double chance;  // of meeting it at this n, or NaN
    char needs[48]; // "s > 2"
} Condition;

typedef struct TheoryReport {
    char title[192]; // the model and its parameters
    Regime regime;
    char verdict[REPORT_SENTENCE_BYTES];
    size_t quantity_count, condition_count;
    size_t headline_count; // the first quantities, which the sentences do not repeat
    Quantity quantities[REPORT_QUANTITIES];
    Condition conditions[GOAL_COUNT];
    Lines forecast; // what to expect at this n
    Lines caveats;  // the first says that the thresholds are asymptotic
} TheoryReport;

void theory_report(const TheoryModel *model, TheoryReport *report);

// "almost exact"
const char *regime_name(Regime regime);
