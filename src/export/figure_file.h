// Pages as PNG, PDF, SVG and GIF files, written whole or not at all.
#pragma once

#include "figure/subject/figure.h"
#include "io/write/output.h"

// Refuses a path with another ending or that leads to an input, and a page past the limits.
bool figure_file_check(const Settings *settings, const char *path, Error *error);

// Refuses a picture's ending for a file of text. `advice` says how to get a picture.
bool figure_file_check_text(const char *path, const char *advice, Error *error);

// A PDF and a GIF hold many pages, and a GIF shows each for a time.
bool figure_file_has_pages(const char *path);
bool figure_file_is_animated(const char *path);

// The figure that `subject->settings` names, on their page. Free it, even after a failure.
bool figure_file_compose(const Subject *subject, Scene *page, Error *error);

typedef struct FigureFile FigureFile;

// The file records the settings as a line for `command`, so they should hold the page's step.
FigureFile *figure_file_open(const Settings *settings, const char *command, const char *path,
                             OutputMode mode, Error *error);

// Every page has the size of the first.
bool figure_file_add(FigureFile *file, const Scene *page, double seconds, Error *error);

// Frees the file, and keeps it if `keep`.
bool figure_file_close(FigureFile *file, bool keep, Error *error);

// All three, for one page that `planted export` could make again.
bool figure_file_write(const Settings *settings, const Scene *page, const char *path,
                       OutputMode mode, Error *error);
