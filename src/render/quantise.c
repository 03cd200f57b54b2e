// The quantisers of libsixel and giflib round every colour to five bits, which would show each
// picture as a patch on its background.
#include "render/quantise.h"

#include <math.h>
#include <string.h>

#include "base/vector.h"

enum { BUCKETS = 1 << 18, BLOCK_PIXELS = 8 };

// Colours that agree in their top six bits, led by the one with the longest run.
typedef struct Shade {
    uint32_t colour, longest;
    size_t count;
} Shade;

typedef struct ColourHistogram {
    uint32_t *place; // of each bucket in `shades`, from 1
    Shade *shades;
    size_t count, capacity;
} ColourHistogram;

// The shades again, an array for each of their properties.
typedef struct ShadeColumns {
    uint32_t *colour, *nearest;
    int32_t *distance; // squared, to the palette's entry `nearest`
    float *weight;
} ShadeColumns;

static uint32_t bucket_of(uint32_t colour)
{
    return (colour >> 6 & 0x3f000) | (colour >> 4 & 0xfc0) | (colour >> 2 & 0x3f);
}

// Most of a picture is flat, so it is taken in runs of equal pixels and of equal rows.
static size_t equal_pixels(const uint32_t *pixels, size_t most)
{
    size_t run = 1;
    while (run + BLOCK_PIXELS <= most &&
           memcmp(pixels + run - 1, pixels + run, BLOCK_PIXELS * sizeof *pixels) == 0) {
        run += BLOCK_PIXELS;
    }
    while (run < most && pixels[run] == *pixels) {
        run++;
    }
    return run;
}

static size_t equal_rows(const Raster *raster, size_t y)
{
    const uint32_t *row = raster->pixels + y * raster->width;
    size_t rows = 1;
    while (y + rows < raster->height &&
           memcmp(row, row + rows * raster->width, raster->width * sizeof *row) == 0) {
        rows++;
    }
    return rows;
}

static bool count_colours(ColourHistogram *histogram, const Raster *raster, Pool *pool)
{
    for (size_t y = 0, rows = 0; y < raster->height; y += rows) {
        const uint32_t *row = raster->pixels + y * raster->width;
        rows = equal_rows(raster, y);
        for (size_t x = 0, run = 0; x < raster->width; x += run) {
            run = equal_pixels(row + x, raster->width - x);
            uint32_t *place = &histogram->place[bucket_of(row[x])];
            if (!*place) {
                if (!POOL_RESERVE(pool, histogram->shades, histogram->capacity,
                                  histogram->count + 1)) {
                    return false;
                }
                histogram->shades[histogram->count++] = (Shade){0};
                *place = (uint32_t)histogram->count;
            }
            Shade *shade = &histogram->shades[*place - 1];
            shade->count += run * rows;
            if (run > shade->longest) {
                *shade = (Shade){row[x], (uint32_t)run, shade->count};
            }
        }
    }
    return true;
}

// Returns the shade that is now worst served, or `count` if the palette has them all.
VECTORISED static size_t add_entry(ShadeColumns shades, size_t count, uint32_t colour,
                                   uint32_t entry)
{
    int64_t worst = 0; // the weighted distance, above the shade's number
#pragma omp simd reduction(max : worst)
    for (size_t i = 0; i < count; i++) {
        const int32_t red = (int32_t)(shades.colour[i] >> 16 & 255) - (int32_t)(colour >> 16 & 255);
        const int32_t green = (int32_t)(shades.colour[i] >> 8 & 255) - (int32_t)(colour >> 8 & 255);
        const int32_t blue = (int32_t)(shades.colour[i] & 255) - (int32_t)(colour & 255);
        const int32_t distance = 2 * red * red + 4 * green * green + blue * blue;
        const int32_t least = distance < shades.distance[i] ? distance : shades.distance[i];
        shades.nearest[i] = distance < shades.distance[i] ? entry : shades.nearest[i];
        shades.distance[i] = least;
        const int64_t need = (int64_t)(int32_t)((float)least * shades.weight[i]) << 32 | (int64_t)i;
        worst = need > worst ? need : worst;
    }
    return worst >> 32 ? (size_t)(worst & UINT32_MAX) : count;
}

// The commonest shade comes first, and then whichever is worst served. Returns each shade's entry.
static const uint32_t *choose_palette(const ColourHistogram *histogram, size_t most, Pool *pool,
                                      Indexed *indexed)
{
    const size_t count = histogram->count;
    const ShadeColumns shades = {POOL_ARRAY(pool, count, uint32_t),
                                 POOL_ARRAY(pool, count, uint32_t),
                                 POOL_ARRAY(pool, count, int32_t), POOL_ARRAY(pool, count, float)};
    if (pool->failed) {
        return NULL;
    }
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        shades.colour[i] = histogram->shades[i].colour;
        shades.distance[i] = INT32_MAX;
        shades.weight[i] = fminf(4096, sqrtf((float)histogram->shades[i].count));
        next = histogram->shades[i].count > histogram->shades[next].count ? i : next;
    }
    while (next < count && indexed->colour_count < most) {
        const uint32_t colour = shades.colour[next];
        const size_t entry = indexed->colour_count++;
        for (size_t channel = 0; channel < 3; channel++) {
            indexed->palette[3 * entry + channel] = (uint8_t)(colour >> (16 - 8 * channel));
        }
        next = add_entry(shades, count, colour, (uint32_t)entry);
    }
    return shades.nearest;
}

bool quantise(const Raster *raster, size_t most, Pool *pool, Indexed *indexed)
{
    const size_t width = raster->width;
    ColourHistogram histogram = {.place = POOL_ARRAY(pool, BUCKETS, uint32_t)};
    *indexed = (Indexed){.pixels = POOL_ARRAY(pool, width * raster->height, uint8_t)};
    const bool counted = histogram.place && indexed->pixels &&
                         count_colours(&histogram, raster, pool) && histogram.shades;
    const uint32_t *entries = counted ? choose_palette(&histogram, most, pool, indexed) : NULL;
    for (size_t y = 0, rows = 0; entries && y < raster->height; y += rows) {
        const uint32_t *row = raster->pixels + y * width;
        uint8_t *out = indexed->pixels + y * width;
        for (size_t x = 0, run = 0; x < width; x += run) {
            run = equal_pixels(row + x, width - x);
            out[x] = (uint8_t)entries[histogram.place[bucket_of(row[x])] - 1];
            if (run > 1) {
                memset(out + x, out[x], run);
            }
        }
        rows = equal_rows(raster, y);
        for (size_t i = 1; i < rows; i++) {
            memcpy(out + i * width, out, width);
        }
    }
    return entries != NULL;
}
