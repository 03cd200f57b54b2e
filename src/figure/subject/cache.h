// What figures know of an instance, found once.
#pragma once

#include "figure/subject/figure.h"
#include "figure/subject/spread.h"

enum { CACHED_EDGES = 6000 };

struct FigureCache {
    bool ready;
    Spread spread;                     // of the observed weights, if there are any
    Vertex widest_name, widest_column; // they set the margins, whichever names are in view

    // The observed graph: the pairs above `edge_level`, about kn of them in a weighted ring.
    // A larger graph keeps a sample. They are in random order, so any first few are a sample too.
    double edge_level;
    double edge_total; // an estimate, unless all are kept
    size_t edge_count;
    Pair edges[CACHED_EDGES];
};

// The subject's cache, filled. NULL, with the error set, without a run or without memory.
const FigureCache *cache_of(const Subject *subject, Error *error);

// The name that sets the margins. The cache must be filled.
static inline const char *subject_widest_name(const Subject *subject)
{
    return names_at(&subject->snapshot->instance->names, subject->cache->widest_name);
}
