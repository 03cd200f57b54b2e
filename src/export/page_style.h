// The page that the settings ask for: its size, resolution, type and colours.
#pragma once

#include "figure/scene/scene.h"

enum { POINTS_AN_INCH = 72 };

// Refuses a size past the limits, and type too large or too small for it.
bool page_check(const Settings *settings, Error *error);

// How many of the medium's units make an inch.
double page_dpi(const Settings *settings);

// `usual` is the size in points, for when none is asked for.
Medium page_medium(const Settings *settings, Tuple usual);

// Files are light unless the settings say otherwise.
ThemeKind page_theme(const Settings *settings);

// Returns whether there is something to say about the page's fonts, and if so puts it in `note`.
bool page_font_note(const Scene *page, Error *note);
