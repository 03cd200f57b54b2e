// Pixels in memory.
#pragma once

#include "figure/scene/scene.h"

typedef struct Raster {
    size_t width, height;
    uint32_t *pixels; // row by row, each 0x??RRGGBB
} Raster;
