// Colour quantisation by farthest-point clustering, without dithering. Flat areas stay exact.
#pragma once

#include "render/raster.h"

enum { QUANTISE_MOST = 256 };

typedef struct Indexed {
    size_t colour_count;
    uint8_t palette[3 * QUANTISE_MOST]; // red, green, blue
    uint8_t *pixels;
} Indexed;

// `most` is from 1 to QUANTISE_MOST. False if memory ran out.
bool quantise(const Raster *raster, size_t most, Pool *pool, Indexed *indexed);
