// The grid of a sweep, from its settings.
#pragma once

#include "study/sweep/table.h"

// Drops all that belongs to one instance: edits, answers and starts.
void sweep_forget_instance(Settings *settings);

// A series for each algorithm, with no trials yet, on the axes of --vary. Every cell's model is
// checked.
SweepTable *sweep_plan(const Settings *settings, Error *error);

// Sets --vary, unless it is given, to axes that show the thresholds of the settings' model.
// It then lowers a large n too, so that the sweep is quick.
bool sweep_choose_axes(Settings *settings, Error *error);
