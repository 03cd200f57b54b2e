// The kitty graphics protocol: RGB, deflated, in chunks of base 64. q=2 asks for no replies.
#include <inttypes.h>
#include <libdeflate.h>

#include "render/protocols.h"

enum { CHUNK_BYTES = 3072, QUICKEST_LEVEL = 1 };

static void write_base64(FILE *stream, const uint8_t *bytes, size_t count)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    char text[CHUNK_BYTES / 3 * 4];
    size_t length = 0;
    for (size_t at = 0; at < count; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (at + i < count ? bytes[at + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            text[length++] = digits[at + i <= count ? group >> (18 - 6 * i) & 63 : 64];
        }
    }
    (void)fwrite(text, 1, length, stream);
}

// Returns the size of `*packed`, or 0 if memory ran out.
static size_t pack(const Raster *raster, Pool *pool, uint8_t **packed)
{
    const size_t count = raster->width * raster->height;
    const size_t bound = libdeflate_zlib_compress_bound(NULL, 3 * count);
    uint8_t *rgb = POOL_ARRAY(pool, 3 * count, uint8_t);
    *packed = POOL_ARRAY(pool, bound, uint8_t);
    struct libdeflate_compressor *compressor =
        rgb && *packed ? libdeflate_alloc_compressor(QUICKEST_LEVEL) : NULL;
    if (!compressor) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        rgb[3 * i] = (uint8_t)(raster->pixels[i] >> 16);
        rgb[3 * i + 1] = (uint8_t)(raster->pixels[i] >> 8);
        rgb[3 * i + 2] = (uint8_t)raster->pixels[i];
    }
    const size_t size = libdeflate_zlib_compress(compressor, rgb, 3 * count, *packed, bound);
    libdeflate_free_compressor(compressor);
    return size;
}

bool kitty_write(FILE *stream, const Raster *raster, uint32_t id, int columns, int rows)
{
    Pool pool = {0};
    uint8_t *packed;
    const size_t size = pack(raster, &pool, &packed);
    for (size_t at = 0; at < size; at += CHUNK_BYTES) {
        const bool more = size - at > CHUNK_BYTES;
        (void)fputs("\033_G", stream);
        if (at == 0) {
            (void)fprintf(stream, "a=T,f=24,o=z,C=1,i=%" PRIu32 ",s=%zu,v=%zu,c=%d,r=%d,", id,
                          raster->width, raster->height, columns, rows);
        }
        (void)fprintf(stream, "q=2,m=%d;", more);
        write_base64(stream, packed + at, more ? CHUNK_BYTES : size - at);
        (void)fputs("\033\\", stream);
    }
    pool_free(&pool);
    return size > 0;
}

void kitty_delete(FILE *stream, uint32_t id)
{
    (void)fprintf(stream, "\033_Ga=d,d=I,i=%" PRIu32 ",q=2\033\\", id);
}
