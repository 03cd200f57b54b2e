// Either paper's model, placed against that paper's thresholds.
#pragma once

#include "step/goal.h"
#include "study/instance/instance.h"

typedef struct TheoryModel {
    bool communities; // `sibm` holds the model; otherwise `ring` does
    bool estimated;   // from the user's data
    RingModel ring;
    Sibm sibm;
} TheoryModel;

bool theory_from_settings(const Settings *settings, TheoryModel *model, Error *error);

// Observed votes have no model, nor have weights that follow none of the laws.
bool theory_from_instance(const Instance *instance, TheoryModel *model, Error *error);

// Above 1 where the goal can be met as n grows. NaN if the model has no such goal.
double theory_margin(const TheoryModel *model, Goal goal);

// The best that the thresholds allow. Each kind of model has its own, from worst to best.
typedef enum Regime {
    REGIME_HOPELESS,
    REGIME_ALMOST_EXACT,
    REGIME_EXACT,
    REGIME_EXACT_BY_LP,
    REGIME_GRAPH_LIMIT,
    REGIME_WRONG_PHASE,
    REGIME_TOO_FEW_SAMPLES,
    REGIME_ENOUGH_SAMPLES,
    REGIME_COUNT,
} Regime;

Regime theory_regime(const TheoryModel *model);

// The chance of exact recovery at this n, by the MLE or by the vote. NaN where none is known.
double theory_exact_chance(const TheoryModel *model);

// The chance at this n that a goal of exact recovery is met. NaN where none is known.
double theory_chance(const TheoryModel *model, Goal goal);

// The parameter that sets the strength of the signal: s, mu, p, eps or beta.
typedef struct SignalParameter {
    const char *name;
    double value;
    double weakest, strongest; // the second may be infinite
    double low, high;          // a range that shows the thresholds and the value
    bool log;                  // that range suits a logarithmic axis
} SignalParameter;

SignalParameter theory_signal(const TheoryModel *model);

// The model with its signal parameter at `value`. An alpha left at its default follows beta.
TheoryModel theory_with_signal(const TheoryModel *model, double value);

// The value of the signal parameter at which the margin passes 1, or NaN if it never does.
double theory_crossing(const TheoryModel *model, Goal goal);

// As theory_from_settings(), but it also takes a model that the papers do not cover.
bool theory_stated_model(const Settings *settings, TheoryModel *model, Error *error);
