#include "render/png.h"

#include "render/deflate.h"

#include <png.h>
#include <string.h>

// Beyond this level a noisy heatmap takes much longer and shrinks little.
enum { COMPRESSION_LEVEL = 2 };

// Packs the pixels into PNG's rows, over themselves. A row that repeats the one above, as most of
// a heatmap's do, becomes zeros under the Up filter.
static Bytes pack_rows(Raster *raster, Pool *pool)
{
    const size_t width = raster->width;
    uint32_t *row = POOL_ARRAY(pool, width, uint32_t);
    unsigned char *out = (unsigned char *)raster->pixels;
    for (size_t y = 0; row && y < raster->height; y++) {
        const uint32_t *source = raster->pixels + y * width;
        const bool repeats = y > 0 && memcmp(row, source, width * sizeof *row) == 0;
        memcpy(row, source, width * sizeof *row);
        *out++ = repeats ? PNG_FILTER_VALUE_UP : PNG_FILTER_VALUE_NONE;
        if (repeats) {
            memset(out, 0, 3 * width);
        } else {
            pixels_to_rgb(row, width, out);
        }
        out += 3 * width;
    }
    return (Bytes){(unsigned char *)raster->pixels, raster->height * (1 + 3 * width)};
}

static void on_error(png_structp png, png_const_charp message)
{
    error_set(png_get_error_ptr(png), "cannot write the PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

// A failed write shows when the output is committed, with its cause.
static void on_write(png_structp png, png_bytep bytes, size_t count)
{
    (void)fwrite(bytes, 1, count, png_get_io_ptr(png));
}

// Plain text chunks are Latin-1, so anything beyond ASCII takes the international kind.
static int text_kind(const char *text)
{
    while (*text && (unsigned char)*text < 0x80) {
        text++;
    }
    return *text ? PNG_ITXT_COMPRESSION_NONE : PNG_TEXT_COMPRESSION_NONE;
}

static bool write_chunks(png_structp png, png_infop info, const Raster *raster, Bytes data,
                         double dpi, const char *comment)
{
    const png_text texts[] = {
        {.compression = text_kind(comment), .key = "Comment", .text = (char *)comment},
        {.compression = PNG_TEXT_COMPRESSION_NONE,
         .key = "Software",
         .text = "planted " PACKAGE_VERSION},
    };
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_IHDR(png, info, (png_uint_32)raster->width, (png_uint_32)raster->height, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    const png_uint_32 per_metre = (png_uint_32)lround(dpi / 0.0254);
    png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
    png_set_text(png, info, texts, COUNT_OF(texts));
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", data.at, data.count);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return true;
}

bool png_save(FILE *stream, Raster *raster, double dpi, const char *comment, Error *error)
{
    Pool pool = {0};
    const Bytes data = bytes_deflate(pack_rows(raster, &pool), COMPRESSION_LEVEL, &pool);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bool saved = (info && data.count > 0) || error_out_of_memory(error);
    if (saved) {
        png_set_write_fn(png, stream, on_write, NULL);
        saved = write_chunks(png, info, raster, data, dpi, comment);
    }
    png_destroy_write_struct(&png, &info);
    pool_free(&pool);
    return saved;
}
