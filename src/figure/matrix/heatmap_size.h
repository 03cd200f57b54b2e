// A heatmap's size and margins.
#pragma once

#include "figure/matrix/heatmap.h"

// Chooses the largest size that fits. heatmap_place() then moves its top left corner.
void heatmap_fit(Heatmap *heatmap, const Scene *scene, double width, double height);
void heatmap_place(Heatmap *heatmap, const Scene *scene, Point corner);

// The measures that its axes and strips share with its margins.
extern const Font heatmap_label_font;
double heatmap_name_width(const Heatmap *heatmap, const Scene *scene, bool of_columns);
double heatmap_place_width(const Scene *scene, size_t places);
double heatmap_label_height(const Scene *scene);
double heatmap_tick_length(const Scene *scene);
double heatmap_label_indent(const Scene *scene);

// A strip beside the image, and the gap before it.
double heatmap_strip_width(const Scene *scene);
double heatmap_strip_gap(const Scene *scene);

// What the strips of known groups take, on the left or below. Only a matrix of pairs has both.
double heatmap_groups_depth(const Heatmap *heatmap, const Scene *scene, bool below);

// A page turns the columns' names if they would touch. A terminal shows those that fit.
bool heatmap_turns_names(const Heatmap *heatmap, const Scene *scene);

// What an axis calls group `label`: a chromosome goes without its "chr".
const char *heatmap_group_name(const Heatmap *heatmap, Label label);
