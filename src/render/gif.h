// Rasters as the frames of a GIF that loops, written by giflib.
#pragma once

#include <stdio.h>

#include "render/raster.h"

// A zeroed one is ready for its first frame.
typedef struct Animation {
    Pool pool;
    struct GifFileType *file;
    uint32_t *shown; // the latest frame
} Animation;

// Every frame has the size of the first, whose `comment` the file keeps.
bool animation_add(Animation *animation, FILE *stream, const Raster *frame, double seconds,
                   const char *comment, Error *error);

// Ends the file, if it was begun, and frees the animation.
void animation_end(Animation *animation);
