// A heatmap's frame and heading, and what is written along its axes.
#pragma once

#include "figure/matrix/heatmap.h"

// Names where they fit; else the known groups, where those lie together; else counts of places.
// The rows that a move marks are named in any case.
void heatmap_draw_axes(const Heatmap *heatmap, Scene *scene);
