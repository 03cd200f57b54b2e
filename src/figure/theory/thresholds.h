// The parts of the `theory` figure. Without a snapshot, each takes the model from the settings.
#pragma once

#include "figure/theory/regimes.h"

FigureFunction panel_margins;  // a bar for each condition
FigureFunction panel_forecast; // the same in words, with the quantities and the caveats
