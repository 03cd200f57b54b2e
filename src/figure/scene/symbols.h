// Formulas as the papers print them.
#pragma once

#include "figure/scene/scene.h"

// On a page, words such as "beta" and "sqrt" become their symbols. Cells keep the words, which
// are what the user types. The result lasts as long as the scene and `text` do.
const char *symbols(Scene *scene, const char *text);
