// The colour scale of a heatmap. It depends on the instance and on how many cells share a pixel,
// never on the order, so both heatmaps and every step of a run have the same one.
#pragma once

#include <math.h>

#include "figure/scene/palette.h"
#include "figure/subject/spread.h"
#include "study/options/settings.h"

typedef struct Scale {
    ScaleKind kind; // never SCALE_AUTO
    double sign;
    double low, high;  // of sign * weight
    bool edges_only;   // a pixel shows only whether it holds an edge
    bool below, above; // whether weights lie beyond each
    double knee;       // a log scale is linear up to this far above `low`

    const char *quantity; // "weight"
    double far;           // a weight is this less a distance; NaN if weights are the user's own
    bool of_table;
    ColourMap map; // MAP_AUTO is the theme's, or the user's
} Scale;

// The user's own value for a weight, and the inverse.
static inline double scale_value(const Scale *scale, double weight)
{
    return isnan(scale->far) ? weight : scale->far - weight;
}

static inline double scale_weight(const Scale *scale, double value)
{
    return scale_value(scale, value);
}

static inline Ink scale_ink(const Scale *scale, double level)
{
    const Ink ink = ink_ramp(RAMP_WEIGHT, level);
    return scale->map == MAP_AUTO ? ink : ink_mapped(scale->map, ink);
}

// How a pixel stands for the cells under it: by their mean.
typedef struct PixelBlock {
    double side;     // how many rows it covers
    double averaged; // how many of its cells are read
} PixelBlock;

// `k` is the band's half-width, or 0 for communities.
Scale scale_choose(const Spread *spread, ScaleKind kind, size_t k, PixelBlock block);

// The same for a diverging map: linear, with zero in its middle.
Scale scale_centred(const Spread *spread, ScaleKind kind, size_t k, PixelBlock block);

// Replaces each weight by its level, from 0 at `low` to 1 at `high`. NaN stays NaN.
void scale_apply(const Scale *scale, float *values, size_t count);
