// The narrow strips beside a heatmap, each with a pixel for each of its rows.
#pragma once

#include "figure/matrix/heatmap.h"

// Down the right of the reordered image: where the errors are; then what is placed, or the pieces
// or communities, whose boundaries a page also draws on the image.
void heatmap_draw_strips(const Heatmap *heatmap, Scene *scene, Legend *keys);

// Down the left, and along the bottom of a matrix of pairs: the known groups.
void heatmap_draw_groups(const Heatmap *heatmap, Scene *scene);
