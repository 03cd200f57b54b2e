// Figures as PNG, PDF and SVG files, written whole or not at all.
#pragma once

#include "figure/subject/figure.h"
#include "io/write/output.h"

// Refuses a path with another ending or that leads to an input, and a size past the limits.
bool figure_file_check(const Settings *settings, const char *path, Error *error);

// Writes the figure that `subject->settings` names, at their size and in their theme. The file
// records their command line, so they should hold the snapshot's step.
bool figure_file_write(const Subject *subject, const char *path, OutputMode mode, Error *error);

// Whether the path names a PDF, the one format that holds many figures.
bool figure_file_has_pages(const char *path);

// The same in steps, for a figure on each page. Closing frees the file, and keeps it if `keep`.
typedef struct FigureFile FigureFile;

FigureFile *figure_file_open(const Subject *subject, const char *path, OutputMode mode,
                             Error *error);
bool figure_file_add(FigureFile *file, const Subject *subject, Error *error);
bool figure_file_close(FigureFile *file, bool keep, Error *error);
