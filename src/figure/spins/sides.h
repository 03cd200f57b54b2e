// The difference figure for two communities.
#pragma once

#include "figure/subject/cache.h"

// The answer's sides, with the misplaced vertices marked and listed.
bool sides_draw_difference(Scene *scene, Box box, const Subject *subject, Error *error);
