// Figures as PNG, PDF and SVG files, written whole or not at all.
#pragma once

#include "figure/figure.h"
#include "io/output.h"

// Refuses a path with another ending or that leads to an input, and a size past the limits.
bool figure_file_check(const Settings *settings, const char *path, Error *error);

// Writes the figure that `subject->settings` names, at their size and in their theme. The file
// records their command line, so they should hold the snapshot's step.
bool figure_file_write(const Subject *subject, const char *path, OutputMode mode, Error *error);
