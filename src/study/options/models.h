// The model that the settings state, with defaults filled in and checked. Nothing is drawn.
#pragma once

#include "ring/model/model.h"
#include "step/problem.h"
#include "study/options/settings.h"

ProblemKind settings_problem(const Settings *settings);

// Whether they say enough of P and Q that a file's need not be estimated.
bool settings_state_likelihood(const Settings *settings);

// Refuses a parameter that belongs to another model.
bool settings_check_parameters(const Settings *settings, Error *error);

// `n` is the file's size, or 0 to take it from the settings.
bool settings_ring_model(const Settings *settings, size_t n, RingModel *model, Error *error);
bool settings_sibm(const Settings *settings, Sibm *model, Error *error);

// Whether an option is a parameter of the instance that these settings describe.
bool settings_has_parameter(const Settings *settings, OptionId id);

// The value in force, even where it follows from others, as mu does from snr.
double settings_parameter(const Settings *settings, OptionId id);

// As in Problem.communities.
size_t settings_communities(const Settings *settings);

// As sibm_draw() takes them. Where their number is to be found, two are drawn.
size_t settings_drawn_groups(const Settings *settings);
