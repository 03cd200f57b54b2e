// libsixel's own quantiser rounds every colour to five bits, which would show each picture as a
// patch on the terminal's background.
#include "render/quantise.h"

#include <math.h>

enum { BUCKETS = 1 << 18 };

// Colours that agree in their top six bits, led by the one with the longest run.
typedef struct Shade {
    uint32_t colour;
    size_t longest, count;
    float weight, distance; // squared, to the palette's entry `nearest`
    uint8_t nearest;
} Shade;

typedef struct ColourHistogram {
    uint32_t *place; // of each bucket in `shades`, from 1
    Shade *shades;
    size_t count, capacity;
} ColourHistogram;

static uint32_t bucket_of(uint32_t colour)
{
    return (colour >> 6 & 0x3f000) | (colour >> 4 & 0xfc0) | (colour >> 2 & 0x3f);
}

static bool count_colours(ColourHistogram *histogram, const uint32_t *pixels, size_t count,
                          Pool *pool)
{
    for (size_t at = 0, run = 0; at < count; at += run) {
        for (run = 1; at + run < count && pixels[at + run] == pixels[at];) {
            run++;
        }
        uint32_t *place = &histogram->place[bucket_of(pixels[at])];
        if (!*place) {
            if (!POOL_RESERVE(pool, histogram->shades, histogram->capacity, histogram->count + 1)) {
                return false;
            }
            histogram->shades[histogram->count++] = (Shade){.distance = INFINITY};
            *place = (uint32_t)histogram->count;
        }
        Shade *shade = &histogram->shades[*place - 1];
        shade->count += run;
        if (run > shade->longest) {
            shade->longest = run;
            shade->colour = pixels[at];
        }
    }
    return true;
}

static float distance_between(uint32_t a, uint32_t b)
{
    const int red = (int)(a >> 16 & 255) - (int)(b >> 16 & 255);
    const int green = (int)(a >> 8 & 255) - (int)(b >> 8 & 255);
    const int blue = (int)(a & 255) - (int)(b & 255);
    return (float)(2 * red * red + 4 * green * green + blue * blue);
}

// The commonest shade comes first, and then whichever is worst served.
static void choose_palette(ColourHistogram *histogram, size_t most, Indexed *indexed)
{
    Shade *const end = histogram->shades + histogram->count;
    const Shade *next = histogram->shades;
    for (Shade *shade = histogram->shades; shade < end; shade++) {
        shade->weight = sqrtf((float)shade->count);
        next = shade->count > next->count ? shade : next;
    }
    while (next && indexed->colour_count < most) {
        const uint32_t colour = next->colour;
        const size_t entry = indexed->colour_count++;
        for (size_t channel = 0; channel < 3; channel++) {
            indexed->palette[3 * entry + channel] = (uint8_t)(colour >> (16 - 8 * channel));
        }
        float worst = 0;
        next = NULL;
        for (Shade *shade = histogram->shades; shade < end; shade++) {
            const float distance = distance_between(shade->colour, colour);
            if (distance < shade->distance) {
                shade->distance = distance;
                shade->nearest = (uint8_t)entry;
            }
            if (shade->distance * shade->weight > worst) {
                worst = shade->distance * shade->weight;
                next = shade;
            }
        }
    }
}

bool quantise(const Raster *raster, size_t most, Pool *pool, Indexed *indexed)
{
    const size_t count = raster->width * raster->height;
    ColourHistogram histogram = {.place = POOL_ARRAY(pool, BUCKETS, uint32_t)};
    *indexed = (Indexed){.pixels = POOL_ARRAY(pool, count, uint8_t)};
    if (!histogram.place || !indexed->pixels ||
        !count_colours(&histogram, raster->pixels, count, pool) || !histogram.shades) {
        return false;
    }
    choose_palette(&histogram, most, indexed);
    for (size_t i = 0; i < count; i++) {
        indexed->pixels[i] =
            histogram.shades[histogram.place[bucket_of(raster->pixels[i])] - 1].nearest;
    }
    return true;
}
