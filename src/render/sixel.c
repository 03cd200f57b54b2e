// DEC's sixel graphics: bands of six rows, each painted once for every colour that it holds.
// libsixel scans the whole band for each colour, and takes ten times as long.
#include "render/protocols.h"

#include <string.h>

#include "render/quantise.h"

enum { BAND_ROWS = 6, EMPTY_SIXEL = '?', SHORTEST_REPEAT = 4 };

// One colour's pass along a band. Its body is never longer than the band is wide.
typedef struct SixelPass {
    char *start, *body, *at; // the body follows the choice of colour
    size_t end;              // the column after the last that it has covered
    size_t repeats;
    char sixel; // so many of these are still to be written
} SixelPass;

static char *write_repeats(char *at, char sixel, size_t count)
{
    if (count < SHORTEST_REPEAT) {
        memset(at, sixel, SHORTEST_REPEAT);
        return at + count;
    }
    *at++ = '!';
    for (size_t rest = count; rest > 0; rest /= 10) {
        at++;
    }
    for (char *digit = at; count > 0; count /= 10) {
        *--digit = (char)('0' + count % 10);
    }
    *at = sixel;
    return at + 1;
}

static void add_sixels(SixelPass *pass, size_t x, size_t count, char sixel)
{
    if (x != pass->end || sixel != pass->sixel) {
        pass->at = write_repeats(pass->at, pass->sixel, pass->repeats);
        pass->at = write_repeats(pass->at, EMPTY_SIXEL, x - pass->end);
        pass->sixel = sixel;
        pass->repeats = 0;
    }
    pass->repeats += count;
    pass->end = x + count;
}

// Each column's colours become the bytes of one number, so that equal columns are taken together.
static void gather_columns(const uint8_t *pixels, size_t width, size_t rows, uint64_t *columns)
{
    memset(columns, 0, width * sizeof *columns);
    for (size_t row = 0; row < rows; row++) {
        for (size_t x = 0; x < width; x++) {
            columns[x] |= (uint64_t)pixels[row * width + x] << (8 * row);
        }
    }
}

// A bit for each of the first six bytes of `column` that equals `colour`.
static unsigned rows_of_colour(uint64_t column, uint8_t colour)
{
    const uint64_t low_bits = 0x7f7f7f7f7f7f;
    const uint64_t differ = column ^ (uint64_t)colour * 0x010101010101;
    const uint64_t same = ~(((differ & low_bits) + low_bits) | differ) & 0x808080808080;
    return (unsigned)((same >> 7) * 0x0102040810204080 >> 56);
}

static void sort_into_passes(const uint64_t *columns, size_t width, size_t rows, SixelPass *passes)
{
    for (size_t x = 0, count = 0; x < width; x += count) {
        for (count = 1; x + count < width && columns[x + count] == columns[x];) {
            count++;
        }
        for (unsigned left = (1U << rows) - 1; left;) {
            const uint8_t colour = (uint8_t)(columns[x] >> (8 * __builtin_ctz(left)));
            const unsigned bits = rows_of_colour(columns[x], colour) & left;
            add_sixels(&passes[colour], x, count, (char)(EMPTY_SIXEL + bits));
            left &= ~bits;
        }
    }
}

static void write_passes(FILE *stream, SixelPass *passes, size_t count)
{
    for (size_t colour = 0; colour < count; colour++) {
        SixelPass *pass = &passes[colour];
        if (pass->end > 0) {
            char *end = write_repeats(pass->at, pass->sixel, pass->repeats);
            *end++ = '$';
            (void)fwrite(pass->start, 1, (size_t)(end - pass->start), stream);
            *pass = (SixelPass){.start = pass->start, .at = pass->body, .body = pass->body};
        }
    }
}

static void write_palette(FILE *stream, const Indexed *indexed)
{
    for (size_t colour = 0; colour < indexed->colour_count; colour++) {
        (void)fprintf(stream, "#%zu;2", colour);
        for (size_t channel = 0; channel < 3; channel++) {
            (void)fprintf(stream, ";%d",
                          (indexed->palette[3 * colour + channel] * 100 + 127) / 255);
        }
    }
}

bool sixel_write(FILE *stream, const Raster *raster, size_t colours)
{
    const size_t width = raster->width, room = sizeof "#255$" + width + SHORTEST_REPEAT;
    Pool pool = {0};
    Indexed indexed;
    SixelPass passes[QUANTISE_MOST];
    uint64_t *columns = POOL_ARRAY(&pool, width, uint64_t);
    char *text = POOL_ARRAY(&pool, colours * room, char);
    const bool ready = columns && text && quantise(raster, colours, &pool, &indexed);
    if (ready) {
        for (size_t colour = 0; colour < colours; colour++) {
            char *start = text + colour * room;
            char *body = start + snprintf(start, room, "#%zu", colour);
            passes[colour] = (SixelPass){.start = start, .body = body, .at = body};
        }
        (void)fprintf(stream, "\033Pq\"1;1;%zu;%zu", width, raster->height);
        write_palette(stream, &indexed);
        for (size_t y = 0; y < raster->height; y += BAND_ROWS) {
            const size_t rows = raster->height - y < BAND_ROWS ? raster->height - y : BAND_ROWS;
            gather_columns(indexed.pixels + y * width, width, rows, columns);
            sort_into_passes(columns, width, rows, passes);
            (void)fputs(y > 0 ? "-" : "", stream);
            write_passes(stream, passes, indexed.colour_count);
        }
        (void)fputs("\033\\", stream);
    }
    pool_free(&pool);
    return ready;
}
