// Pixels as PNG and the kitty protocol both carry them: three bytes each, in a zlib stream.
#pragma once

#include <stdint.h>

#include "base/pool.h"

typedef struct Bytes {
    unsigned char *at;
    size_t count;
} Bytes;

static inline void pixels_to_rgb(const uint32_t *pixels, size_t count, unsigned char *rgb)
{
    for (size_t i = 0; i < count; i++) {
        rgb[3 * i] = (unsigned char)(pixels[i] >> 16);
        rgb[3 * i + 1] = (unsigned char)(pixels[i] >> 8);
        rgb[3 * i + 2] = (unsigned char)pixels[i];
    }
}

// The count is 0 if memory ran out, now or earlier in this pool.
Bytes bytes_deflate(Bytes plain, int level, Pool *pool);
