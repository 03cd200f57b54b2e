// Thin anti-aliased curves, straight onto pixels. A graph has thousands, and cairo's general
// stroker takes many times as long over them.
#pragma once

#include "render/raster.h"

#define HAIRLINE_WIDEST 2.0

typedef struct Hairline {
    const Point *curve; // start, control, end
    double width;
    uint32_t rgb;
    double opacity;
} Hairline;

// `clip` is in whole pixels, within the raster.
void hairline_draw(const Raster *raster, Box clip, const Hairline *hairline);
