// A scene as pixels in memory.
#pragma once

#include "figure/scene/scene.h"

typedef struct Raster {
    size_t width, height;
    uint32_t *pixels; // row by row, each 0x??RRGGBB
} Raster;

// The scene's medium must be pixels. For a terminal, give it the height of a cell as its line.
bool render_raster(const Scene *scene, ThemeKind theme, Pool *pool, Raster *raster, Error *error);
