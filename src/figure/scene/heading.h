// The line above a picture that says what it shows.
#pragma once

#include "figure/scene/scene.h"

// As many of the note's clauses as fit whole in the font's room. Returns their width.
double figure_note(Scene *scene, Point at, Font font, const char *note);

// Takes a line off the top of `box` for a heading, with a muted note after it, or NULL.
void figure_heading(Scene *scene, Box *box, const char *heading, const char *note);
