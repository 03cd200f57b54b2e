// The kitty graphics protocol: RGB, deflated, in chunks of base 64. q=2 asks for no replies.
#include <inttypes.h>

#include "render/protocols.h"

#include "render/deflate.h"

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

static Bytes pack(const Raster *raster, Pool *pool)
{
    const size_t count = raster->width * raster->height;
    const Bytes rgb = {POOL_ARRAY(pool, 3 * count, unsigned char), 3 * count};
    if (rgb.at) {
        pixels_to_rgb(raster->pixels, count, rgb.at);
    }
    return bytes_deflate(rgb, QUICKEST_LEVEL, pool);
}

bool kitty_write(FILE *stream, const Raster *raster, uint32_t id, int columns, int rows)
{
    Pool pool = {0};
    const Bytes packed = pack(raster, &pool);
    const size_t size = packed.count;
    for (size_t at = 0; at < size; at += CHUNK_BYTES) {
        const bool more = size - at > CHUNK_BYTES;
        (void)fputs("\033_G", stream);
        if (at == 0) {
            (void)fprintf(stream, "a=T,f=24,o=z,C=1,i=%" PRIu32 ",s=%zu,v=%zu,c=%d,r=%d,", id,
                          raster->width, raster->height, columns, rows);
        }
        (void)fprintf(stream, "q=2,m=%d;", more);
        write_base64(stream, packed.at + at, more ? CHUNK_BYTES : size - at);
        (void)fputs("\033\\", stream);
    }
    pool_free(&pool);
    return size > 0;
}

void kitty_delete(FILE *stream, uint32_t id)
{
    (void)fprintf(stream, "\033_Ga=d,d=I,i=%" PRIu32 ",q=2\033\\", id);
}
