#include "render/raster.h"

#include "render/paint.h"

bool render_raster(const Scene *scene, ThemeKind theme, Pool *pool, Raster *raster, Error *error)
{
    *raster = (Raster){(size_t)scene->medium.width, (size_t)scene->medium.height, NULL};
    raster->pixels = POOL_ARRAY(pool, raster->width * raster->height, uint32_t);
    if (!raster->pixels) {
        return error_out_of_memory(error);
    }
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)raster->pixels, CAIRO_FORMAT_RGB24, (int)raster->width,
        (int)raster->height, (int)(raster->width * sizeof *raster->pixels));
    const bool painted = paint_scene(scene, theme, surface, error);
    cairo_surface_destroy(surface);
    return painted;
}
