// Ring or line. The heats compare the two as whole orders; this looks at the one join between them.
#pragma once

#include "ring/fit/race.h"

// Opens or closes the best rival.
void shape_choose(Race *race);
