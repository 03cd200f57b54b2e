// DEC's sixel graphics, encoded by libsixel.
#include "render/protocols.h"

#ifdef HAVE_SIXEL

#include <sixel.h>

#include "render/quantise.h"

bool sixel_is_available(void)
{
    return true;
}

static int pass_on(char *bytes, int count, void *stream)
{
    return (int)fwrite(bytes, 1, (size_t)count, stream);
}

bool sixel_write(FILE *stream, const Raster *raster, size_t colours)
{
    Pool pool = {0};
    Indexed indexed;
    sixel_dither_t *dither = NULL;
    sixel_output_t *output = NULL;
    // libsixel leaves out a palette of fewer than three colours.
    bool written = quantise(raster, colours, &pool, &indexed) &&
                   SIXEL_SUCCEEDED(sixel_dither_new(
                       &dither, indexed.colour_count < 3 ? 3 : (int)indexed.colour_count, NULL)) &&
                   SIXEL_SUCCEEDED(sixel_output_new(&output, pass_on, stream, NULL));
    if (written) {
        sixel_dither_set_palette(dither, indexed.palette);
        sixel_dither_set_pixelformat(dither, SIXEL_PIXELFORMAT_PAL8);
        written = SIXEL_SUCCEEDED(sixel_encode(indexed.pixels, (int)raster->width,
                                               (int)raster->height, 1, dither, output));
    }
    sixel_output_unref(output);
    sixel_dither_unref(dither);
    pool_free(&pool);
    return written;
}

#else

bool sixel_is_available(void)
{
    return false;
}

bool sixel_write(FILE *stream, const Raster *raster, size_t colours)
{
    (void)stream, (void)raster, (void)colours;
    return false;
}

#endif
