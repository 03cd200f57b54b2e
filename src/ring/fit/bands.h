// Beam search as a rival, for narrow bands: faint ones are beyond both matching and the axes.
#pragma once

#include "ring/fit/race.h"

// Tries a few widths, if no rival has found anything that noise could not give.
void bands_search(Race *race);

// Where the best rival's band is narrow and flat, beam search undoes mistakes that moves cannot.
void bands_regrow(Race *race);
