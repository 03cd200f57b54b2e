// What figures know of an instance, found once.
#pragma once

#include "figure/figure.h"
#include "figure/spread.h"

struct FigureCache {
    bool ready;
    Spread spread;                   // of the observed weights, if there are any
    Vertex widest_name, widest_poll; // they set the margins, whichever names are in view
};

// The subject's cache, filled. NULL, with the error set, without a run or without memory.
const FigureCache *cache_of(const Subject *subject, Error *error);
