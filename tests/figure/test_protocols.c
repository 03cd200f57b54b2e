// Sixel and kitty bytes are decoded here by the protocols' own rules, and compared with the pixels.
#include <zlib.h>

#include "base/random.h"
#include "render/paint.h"
#include "render/protocols.h"
#include "render/quantise.h"
#include "support/sitting.h"

static int colour_error(uint32_t a, uint32_t b)
{
    int worst = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const int error = abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
        worst = error > worst ? error : worst;
    }
    return worst;
}

// Its height is no multiple of six, where sixels come in bands of six.
static Raster draw(FigureFunction *function, ThemeKind theme, Pool *pool)
{
    Sitting *sitting = sitting_open("--model gaussian -n 40 -k 3 --snr 0.8 --algo spectral");
    Scene scene = sitting_draw(sitting, function, medium_pixels(601, 305, 17));
    Raster raster;
    require(render_raster(&scene, theme, pool, &raster, NULL));
    scene_free(&scene);
    sitting_close(sitting);
    return raster;
}

static uint32_t colour_at(const Indexed *indexed, size_t pixel)
{
    const uint8_t *rgb = &indexed->palette[3 * (size_t)indexed->pixels[pixel]];
    return (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

static void quantising_keeps_the_background_and_stays_close(void **state)
{
    (void)state;
    FigureFunction *const functions[] = {figure_heatmaps, figure_graph};
    for (size_t i = 0; i < 4; i++) {
        Pool pool = {0};
        const ThemeKind theme = i % 2 ? THEME_LIGHT : THEME_DARK;
        const Raster raster = draw(functions[i / 2], theme, &pool);
        Indexed indexed;
        require(quantise(&raster, QUANTISE_MOST, &pool, &indexed));
        assert_int_equal(colour_at(&indexed, 0), palette_rgb(theme, ROLE_BACKGROUND));
        double total = 0;
        for (size_t at = 0; at < raster.width * raster.height; at++) {
            const int error = colour_error(colour_at(&indexed, at), raster.pixels[at]);
            assert_in_range(error, 0, 64);
            total += error;
        }
        assert_true(total < 3.0 * (double)(raster.width * raster.height));
        require(quantise(&raster, 16, &pool, &indexed));
        assert_int_equal(indexed.colour_count, 16);
        pool_free(&pool);
    }
}

static long read_number(const char **at)
{
    char *end;
    const long number = strtol(*at, &end, 10);
    *at = end + (*end == ';');
    return number;
}

static void read_sixel_colour(const char **at, uint32_t *palette, size_t *current)
{
    *current = (size_t)read_number(at);
    require(*current < QUANTISE_MOST);
    if ((*at)[-1] == ';') {
        assert_int_equal(read_number(at), 2);
        palette[*current] = 1; // shifted up to mark the pixels that were painted
        for (int channel = 0; channel < 3; channel++) {
            palette[*current] =
                palette[*current] << 8 | (uint32_t)(read_number(at) * 255 + 50) / 100;
        }
    }
}

static void decode_sixel(const char *at, Raster *raster)
{
    uint32_t palette[QUANTISE_MOST] = {0};
    size_t current = 0, x = 0, y = 0;
    at = strstr(at, "q\"1;1;") + strlen("q\"1;1;");
    assert_int_equal(read_number(&at), raster->width);
    assert_int_equal(read_number(&at), raster->height);
    while (strcmp(at, "\033\\") != 0) {
        char code = *at++;
        if (code == '#') {
            read_sixel_colour(&at, palette, &current);
        } else if (code == '$' || code == '-') {
            x = 0;
            y += code == '-' ? 6 : 0;
        } else {
            long repeats = 1;
            if (code == '!') {
                repeats = read_number(&at);
                code = *at++;
            }
            require(code >= '?' && code <= '~');
            for (size_t i = 0; i < 6 * (size_t)repeats; i++) {
                if ((code - '?') >> i % 6 & 1) {
                    require(x + i / 6 < raster->width && y + i % 6 < raster->height);
                    raster->pixels[(y + i % 6) * raster->width + x + i / 6] = palette[current];
                }
            }
            x += (size_t)repeats;
        }
    }
}

static void assert_sixel_matches(const Raster *raster, Pool *pool)
{
    char *bytes;
    size_t size;
    FILE *stream = open_memstream(&bytes, &size);
    assert_true(sixel_write(stream, raster, QUANTISE_MOST));
    (void)fclose(stream);
    const size_t count = raster->width * raster->height;
    Raster decoded = {raster->width, raster->height, POOL_ARRAY(pool, count + 1, uint32_t)};
    Indexed indexed;
    require(decoded.pixels && quantise(raster, QUANTISE_MOST, pool, &indexed));
    decode_sixel(bytes, &decoded);
    for (size_t at = 0; at < count; at++) {
        assert_int_equal(decoded.pixels[at] >> 24, 1);
        assert_in_range(colour_error(decoded.pixels[at], colour_at(&indexed, at)), 0, 1);
    }
    free(bytes);
}

static void sixel_paints_every_pixel_and_no_more(void **state)
{
    (void)state;
    Pool pool = {0};
    const Raster picture = draw(figure_heatmaps, THEME_DARK, &pool);
    assert_sixel_matches(&picture, &pool);
    uint32_t noise[37 * 11];
    for (size_t i = 0; i < COUNT_OF(noise); i++) {
        noise[i] = (uint32_t)rng_mix(i / (1 + i % 3));
    }
    assert_sixel_matches(&(Raster){37, 11, noise}, &pool);
    uint32_t few[14] = {[13] = 0xffffff};
    assert_sixel_matches(&(Raster){2, 6, few}, &pool);
    assert_sixel_matches(&(Raster){2, 7, few}, &pool);
    pool_free(&pool);
}

static size_t decode_kitty(const char *at, uint8_t *packed)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t count = 0;
    for (bool more = true; more;) {
        assert_memory_equal(at, "\033_G", 3);
        at = strchr(at, ';') + 1;
        more = at[-2] == '1';
        const size_t length = strcspn(at, "\033");
        assert_true(length % 4 == 0 && length <= 4096);
        uint32_t bits = 0;
        for (size_t i = 0; i < length && at[i] != '='; i++) {
            bits = bits << 6 | (uint32_t)(strchr(digits, at[i]) - digits);
            if (i % 4) {
                packed[count++] = (uint8_t)(bits >> (6 - 2 * (i % 4)));
            }
        }
        at += length + 2;
    }
    assert_string_equal(at, "");
    return count;
}

static void kitty_gives_back_the_exact_pixels(void **state)
{
    (void)state;
    enum { HEIGHT = 50, WIDEST = 64 };
    static uint32_t pixels[HEIGHT * WIDEST];
    static uint8_t packed[4 * HEIGHT * WIDEST], rgb[3 * HEIGHT * WIDEST];
    for (size_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = (uint32_t)rng_mix(i / 2);
    }
    for (size_t width = 1; width <= WIDEST; width++) {
        char *bytes, header[80];
        size_t size;
        FILE *stream = open_memstream(&bytes, &size);
        assert_true(kitty_write(stream, &(Raster){width, HEIGHT, pixels}, 7, 3, 2));
        (void)fclose(stream);
        TEXT_FORMAT(header, "i=7,s=%zu,v=50,c=3,r=2,q=2", width);
        assert_contains(bytes, header);
        uLongf length = sizeof rgb;
        assert_int_equal(uncompress(rgb, &length, packed, decode_kitty(bytes, packed)), Z_OK);
        assert_int_equal(length, 3 * width * HEIGHT);
        for (size_t i = 0; i < length; i++) {
            assert_int_equal(rgb[i], pixels[i / 3] >> (16 - 8 * (i % 3)) & 255);
        }
        free(bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantising_keeps_the_background_and_stays_close),
        cmocka_unit_test(sixel_paints_every_pixel_and_no_more),
        cmocka_unit_test(kitty_gives_back_the_exact_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
