#include "io/table/png_table.h"

#include <math.h>
#include <png.h>

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    if (source_read(png_get_io_ptr(png), bytes, size) != size) {
        png_error(png, "it ends early, so it may be truncated");
    }
}

static void fail(png_structp png, png_const_charp cause)
{
    source_fail(png_get_error_ptr(png), 0, "this PNG cannot be read: %s", cause);
    png_longjmp(png, 1);
}

// Warnings are about colour profiles and the like, which do not change the pixels.
static void pass_over(png_structp png, png_const_charp warning)
{
    (void)png, (void)warning;
}

// Returns four bytes for each pixel, in the source's scratch pool; or NULL.
static const png_byte *decode(png_structp png, png_infop info, Source *source, DataTable *table)
{
    if (setjmp(png_jmpbuf(png))) {
        return NULL;
    }
    png_set_read_fn(png, source, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    table->rows = png_get_image_height(png, info);
    table->columns = png_get_image_width(png, info);
    const size_t channels = png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR ? 3 : 1;
    if (!data_table_check_size(table->rows, table->columns, channels, source->error)) {
        source_blame(source, 0);
        return NULL;
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    png_byte *pixels = pool_alloc(&source->scratch, table->rows * table->columns, 4);
    for (size_t row = 0; pixels && row < (size_t)passes * table->rows; row++) {
        png_read_row(png, pixels + row % table->rows * table->columns * 4, NULL);
    }
    if (pixels) {
        png_read_end(png, NULL);
    }
    return pixels;
}

bool png_table_read(Source *source, Pool *pool, DataTable *table)
{
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, source, fail, pass_over);
    png_infop info = png_create_info_struct(png);
    *table = (DataTable){.channels = 1, .picture = true};
    const png_byte *pixels = info ? decode(png, info, source, table) : NULL;
    png_destroy_read_struct(&png, &info, NULL);
    const size_t count = pixels ? table->rows * table->columns : 0;
    for (size_t i = 0; i < count; i++) {
        const png_byte *pixel = pixels + 4 * i;
        table->channels = pixel[0] != pixel[1] || pixel[0] != pixel[2] ? 3 : table->channels;
    }
    table->values = pixels ? POOL_ARRAY(pool, count * table->channels, float) : NULL;
    for (size_t i = 0; table->values && i < count; i++) {
        for (size_t channel = 0; channel < table->channels; channel++) {
            table->values[i * table->channels + channel] =
                pixels[4 * i + 3] ? (float)pixels[4 * i + channel] : NAN;
        }
    }
    return table->values || source_out_of_memory(source);
}
