// A sweep as curves with their confidence bands.
#pragma once

#include "figure/phase/axes.h"

void phase_draw_curves(Scene *scene, Box box, const Phase *phase);
