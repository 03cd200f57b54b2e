#include "render/hairline.h"

// A raster seen along a segment's longer axis.
typedef struct Axes {
    size_t along_step, across_step; // in pixels of memory
    float along_first, along_end, across_first, across_end;
} Axes;

// `share` is out of 256. Red and blue are blended in one multiplication.
static uint32_t blend(uint32_t under, uint32_t over, uint32_t share)
{
    const uint32_t outer = (under & 0xff00ff) * (256 - share) + (over & 0xff00ff) * share;
    const uint32_t green = (under & 0xff00) * (256 - share) + (over & 0xff00) * share;
    return 0xff000000 | ((outer + 0x800080) >> 8 & 0xff00ff) | ((green + 0x8000) >> 8 & 0xff00);
}

static float larger(float a, float b)
{
    return a > b ? a : b;
}

static float smaller(float a, float b)
{
    return a < b ? a : b;
}

// Here x is the longer axis. Each column is covered as far as the line's thickness reaches.
static void draw_segment(uint32_t *pixels, const Axes *axes, Point from, Point to,
                         const Hairline *hairline)
{
    const float slope = (float)((to.y - from.y) / (to.x - from.x));
    const float half = (float)hairline->width * sqrtf(1 + slope * slope) / 2;
    const float strength = 256 * (float)hairline->opacity;
    const float first = larger(smaller((float)from.x, (float)to.x), axes->along_first);
    const float last = smaller(larger((float)from.x, (float)to.x), axes->along_end);
    for (int x = (int)(first + 0.5F); first < last && x < (int)(last + 0.5F); x++) {
        const float middle = (float)from.y + slope * ((float)x + 0.5F - (float)from.x);
        const float top = larger(middle - half, axes->across_first);
        const float bottom = smaller(middle + half, axes->across_end);
        for (int y = (int)smaller(top, axes->across_end); (float)y < bottom && top < bottom; y++) {
            const float covered = smaller(bottom, (float)y + 1) - larger(top, (float)y);
            uint32_t *pixel = pixels + (size_t)x * axes->along_step + (size_t)y * axes->across_step;
            *pixel = blend(*pixel, hairline->rgb, (uint32_t)(covered * strength));
        }
    }
}

void hairline_draw(const Raster *raster, Box clip, const Hairline *hairline)
{
    const Axes flat = {1,
                       raster->width,
                       (float)clip.x,
                       (float)box_right(clip),
                       (float)clip.y,
                       (float)box_bottom(clip)};
    const Axes steep = {raster->width, 1, flat.across_first, flat.across_end, flat.along_first,
                        flat.along_end};
    const size_t pieces = curve_pieces(hairline->curve, 0.1);
    Point from = hairline->curve[0];
    for (size_t i = 1; i <= pieces; i++) {
        const Point to = curve_point(hairline->curve, (double)i / (double)pieces);
        if (fabs(to.x - from.x) > fabs(to.y - from.y)) {
            draw_segment(raster->pixels, &flat, from, to, hairline);
        } else if (to.y != from.y) {
            draw_segment(raster->pixels, &steep, (Point){from.y, from.x}, (Point){to.y, to.x},
                         hairline);
        }
        from = to;
    }
}
