#include "render/deflate.h"

#include <libdeflate.h>

// libdeflate is several times faster than the zlib that libpng would call.
Bytes bytes_deflate(Bytes plain, int level, Pool *pool)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    Bytes packed = {0};
    if (compressor) {
        const size_t bound = libdeflate_zlib_compress_bound(compressor, plain.count);
        packed.at = POOL_ARRAY(pool, bound, unsigned char);
        if (!pool->failed) {
            packed.count =
                libdeflate_zlib_compress(compressor, plain.at, plain.count, packed.at, bound);
        }
        libdeflate_free_compressor(compressor);
    }
    return packed;
}
