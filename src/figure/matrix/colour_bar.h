// The key to a heatmap's colours: a bar with ticks at round values, or two swatches for a graph.
#pragma once

#include "figure/matrix/scale.h"
#include "figure/scene/scene.h"

// A page writes the values under the bar. A terminal writes them within it, on one line.
double colour_bar_height(const Scene *scene);

// Centred in `box`. `side` is how many rows share a pixel, which the title says if it is several.
void colour_bar_draw(Scene *scene, Box box, const Scale *scale, double side);
