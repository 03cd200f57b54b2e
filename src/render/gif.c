// A frame holds only the pixels that differ from the one before, in colours of its own.
#include "render/gif.h"

#include <gif_lib.h>
#include <string.h>

#include "render/quantise.h"

// Browsers slow down a frame that is shorter than two hundredths of a second.
enum { UNCHANGED = QUANTISE_MOST - 1, SHORTEST_DELAY = 2 };

typedef struct PixelBounds {
    size_t left, top, right, bottom;
} PixelBounds;

// A failed write shows when the output is committed, with its cause.
static int on_write(GifFileType *file, const GifByteType *bytes, int count)
{
    (void)fwrite(bytes, 1, (size_t)count, file->UserData);
    return count;
}

static bool begin(Animation *animation, FILE *stream, const Raster *frame, const char *comment)
{
    static const char application[] = "NETSCAPE2.0";
    static const GifByteType for_ever[] = {1, 0, 0};
    GifFileType *file = animation->file = EGifOpen(stream, on_write, NULL);
    if (!file) {
        return false;
    }
    EGifSetGifVersion(file, true);
    return EGifPutScreenDesc(file, (int)frame->width, (int)frame->height, 8, 0, NULL) &&
           EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, sizeof application - 1, application) &&
           EGifPutExtensionBlock(file, sizeof for_ever, for_ever) &&
           EGifPutExtensionTrailer(file) && EGifPutComment(file, comment);
}

// One pixel, if nothing has changed.
static PixelBounds changed_part(const Raster *frame, const uint32_t *shown)
{
    const size_t width = frame->width;
    PixelBounds part = {width, frame->height, 0, 0};
    for (size_t y = 0; y < frame->height; y++) {
        const uint32_t *now = frame->pixels + y * width, *before = shown + y * width;
        if (memcmp(now, before, width * sizeof *now) != 0) {
            size_t left = 0, right = width;
            while (left < part.left && now[left] == before[left]) {
                left++;
            }
            while (right > part.right && now[right - 1] == before[right - 1]) {
                right--;
            }
            part = (PixelBounds){left, y < part.top ? y : part.top, right, y + 1};
        }
    }
    return part.bottom ? part : (PixelBounds){0, 0, 1, 1};
}

static bool write_header(GifFileType *file, PixelBounds part, const Indexed *indexed,
                         double seconds, bool first)
{
    const GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT,
        .DelayTime = (int)fmin(UINT16_MAX, fmax(SHORTEST_DELAY, round(100 * seconds))),
        .TransparentColor = first ? NO_TRANSPARENT_COLOR : UNCHANGED};
    GifByteType extension[4];
    const int length = (int)EGifGCBToExtension(&control, extension);
    GifColorType colours[QUANTISE_MOST];
    memcpy(colours, indexed->palette, sizeof colours);
    const ColorMapObject map = {.ColorCount = QUANTISE_MOST, .BitsPerPixel = 8, .Colors = colours};
    return EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, length, extension) &&
           EGifPutImageDesc(file, (int)part.left, (int)part.top, (int)(part.right - part.left),
                            (int)(part.bottom - part.top), false, &map);
}

static bool write_frame(const Animation *animation, const Raster *frame, double seconds, Pool *pool)
{
    const uint32_t *shown = animation->shown;
    const size_t width = frame->width;
    const PixelBounds part =
        shown ? changed_part(frame, shown) : (PixelBounds){0, 0, width, frame->height};
    const Raster rows = {width, part.bottom - part.top, frame->pixels + part.top * width};
    Indexed indexed;
    bool written = quantise(&rows, UNCHANGED, pool, &indexed) &&
                   write_header(animation->file, part, &indexed, seconds, !shown);
    for (size_t y = 0; written && y < rows.height; y++) {
        uint8_t *line = indexed.pixels + y * width;
        const size_t start = (part.top + y) * width;
        for (size_t x = part.left; shown && x < part.right; x++) {
            line[x] = frame->pixels[start + x] == shown[start + x] ? UNCHANGED : line[x];
        }
        written = EGifPutLine(animation->file, line + part.left, (int)(part.right - part.left));
    }
    return written;
}

bool animation_add(Animation *animation, FILE *stream, const Raster *frame, double seconds,
                   const char *comment, Error *error)
{
    Pool pool = {0};
    const bool written = (animation->file || begin(animation, stream, frame, comment)) &&
                         write_frame(animation, frame, seconds, &pool);
    pool_free(&pool);
    pool_release(&animation->pool, animation->shown);
    animation->shown =
        POOL_COPY(&animation->pool, frame->pixels, frame->width * frame->height, uint32_t);
    return (written && animation->shown) || error_out_of_memory(error);
}

void animation_end(Animation *animation)
{
    if (animation->file) {
        EGifCloseFile(animation->file, NULL);
    }
    pool_free(&animation->pool);
}
