// A sweep over two parameters as a map.
#pragma once

#include "figure/phase/axes.h"

void phase_draw_maps(Scene *scene, Box box, const Phase *phase);
