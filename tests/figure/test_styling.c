// Figures of one's own: sizes, type, titles, colour maps and scripts; and GIFs, read back by
// giflib.
#include <gif_lib.h>
#include <png.h>

#include "export/page_style.h"
#include "figure/scene/typeset.h"
#include "support/program.h"

#define EXPORT "planted export --model smallworld -n 20 -k 2 --eps 0 --algo greedy "

static Medium medium_for(const char *size, const char *name, const char *value)
{
    static Settings settings;
    settings_init(&settings);
    require(!size || settings_set(&settings, "size", size, NULL));
    require(!name || settings_set(&settings, name, value, NULL));
    require(page_check(&settings, NULL));
    return page_medium(&settings, (Tuple){{1600, 900}});
}

static void assert_page(Medium medium, double width, double height, double type)
{
    assert_true(medium.width == width && medium.height == height);
    assert_float_equal(medium_font_size(&medium, TEXT_NORMAL), type, 0.01);
}

static void type_does_not_follow_the_size(void **state)
{
    (void)state;
    assert_page(medium_for(NULL, NULL, NULL), 1600, 900, 20.3);
    assert_page(medium_for("4000x3000", NULL, NULL), 4000, 3000, 20.3);
    assert_page(medium_for(NULL, "dpi", "144"), 3200, 1800, 40.6);
    assert_page(medium_for("800x600", "font-size", "30"), 800, 600, 30);
    assert_page(medium_for("2.54x5.08cm", NULL, NULL), 300, 600, 8 * 300 / 72.0);
    assert_page(medium_for("254mmx127mm", "dpi", "100"), 1000, 500, 8 * 100 / 72.0);
    assert_page(medium_for("10x5in", "font-size", "12"), 3000, 1500, 50);
}

static void a_doubtful_size_is_refused(void **state)
{
    (void)state;
    static const char *const sizes[] = {"8.5x6", "8cmx6in", "8cmx6",  "0x6cm",
                                        "8x",    "cm",      "nanx3in"};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_refused(shell(EXPORT "--size %s -o no.png", sizes[i]), "8.5x6cm");
    }
    assert_refused(shell(EXPORT "--size 8x6 -o no.png"), "8.5x6cm");
    assert_refused(shell(EXPORT "--size 200x100cm -o no.png"), "16384");
    assert_refused(shell(EXPORT "--size 4x3cm --font-size 90 -o no.png"), "too large");
    assert_null(file_read("no.png", NULL));
}

static void need_poppler(void)
{
    if (shell("command -v pdftotext").status != 0) {
        skip();
    }
}

static void a_pdf_has_its_size_and_its_text(void **state)
{
    (void)state;
    need_poppler();
    shell(EXPORT "--size 4x3in --title 'Über <b>office</b> & Αθήνα' -o a.pdf");
    assert_contains(shell("pdfinfo a.pdf").out, "288 x 216 pts");
    const char *text = shell("pdftotext a.pdf -").out;
    assert_contains(text, "Über <b>office</b> & Αθήνα");
    assert_null(strstr(text, "greedy"));
    text = shell(EXPORT "--title '' -o a.pdf; pdftotext a.pdf -").out;
    assert_memory_equal(text, "Observed", 8);
    assert_contains(shell("pdfinfo a.pdf").out, "--title ''");
}

static void text_is_shaped(void **state)
{
    (void)state;
    const double plain = typeset_width((TextLine){"", false, "Viet"});
    assert_true(plain > 1 && typeset_width((TextLine){"", true, "Viet"}) > plain);
    assert_float_equal(typeset_width((TextLine){"", false, "Vie\xcc\x82t"}), plain, 0.1);
    // Joined, three Arabic letters take much less room than apart.
    const TextLine joined = {"", false, "ببب"};
    assert_true(!typeset_is_complete(joined) ||
                typeset_width(joined) < 2.4 * typeset_width((TextLine){"", false, "ب"}));
    assert_contains(shell(EXPORT "--title '\xf4\x8f\xbf\xbd' -o b.png").err, "no installed font");
    assert_contains(shell(EXPORT "--font Nonesuch -o b.png").err, "nearest to 'Nonesuch'");
}

static void cut_text_keeps_within_its_room(void **state)
{
    (void)state;
    static const char name[] = "Wide WWW, narrow iii, 東京, القاهرة, e\xcc\x81";
    Scene scene = scene_make(medium_pixels(800, 600, 0));
    const double whole = scene_text_width(&scene, (Font){0}, name);
    for (int room = 60; room < whole + 20; room += 7) {
        scene_text(&scene, (Point){0}, (Font){.room = room}, "%s", name);
        const Item *item = &scene.items[scene.count - 1];
        const double width = scene_text_width(&scene, item->text.font, item->text.string);
        assert_true(width < room + 1 && width > room - 45);
        assert_true(room < 0.9 * whole || strcmp(item->text.string, name) == 0);
    }
    scene_free(&scene);
}

static uint8_t *read_png(const char *path)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&image, path));
    image.format = PNG_FORMAT_RGB;
    uint8_t *rgb = malloc(3 * (size_t)image.width * image.height);
    require(rgb && png_image_finish_read(&image, NULL, rgb, 0, NULL));
    return rgb;
}

enum { WIDTH = 400, HEIGHT = 300 };

static size_t pixels_near(const uint8_t *rgb, uint32_t colour)
{
    size_t count = 0;
    for (const uint8_t *at = rgb; at < rgb + (size_t)3 * WIDTH * HEIGHT; at += 3) {
        count += abs(at[0] - (int)(colour >> 16)) + abs(at[1] - (int)(colour >> 8 & 255)) +
                     abs(at[2] - (int)(colour & 255)) <
                 8;
    }
    return count;
}

// The weights run from -0.4 to 0.8, and most are zero.
static void a_diverging_map_is_white_at_zero(void **state)
{
    (void)state;
    file_write("r.csv", "1,.8,0,0,-.4\n.8,1,.8,0,0\n0,.8,1,.8,0\n0,0,.8,1,.8\n-.4,0,0,.8,1\n");
    shell("planted export r.csv --weights -k 1 --colours diverging --size 400x300 -o c.png");
    uint8_t *rgb = read_png("c.png");
    const size_t zeros = pixels_near(rgb, 0xf7f7f7);
    assert_true(zeros > 5000 && pixels_near(rgb, 0x67001f) > zeros / 2);
    assert_true(pixels_near(rgb, 0x053061) < 200);
    free(rgb);
}

static void a_gif_shows_the_frames_that_pngs_do(void **state)
{
    (void)state;
    shell(EXPORT "--size 400x300 --frames 0:5 -o f%%d.png");
    assert_contains(shell(EXPORT "--size 400x300 --frames 0:5 --fps 4 -o f.gif").err, "6 frames");
    GifFileType *gif = DGifOpenFileName("f.gif", NULL);
    require(gif && DGifSlurp(gif) && gif->ImageCount == 6 && gif->SWidth == WIDTH);
    static GifColorType shown[HEIGHT][WIDTH];
    for (int frame = 0; frame < gif->ImageCount; frame++) {
        GraphicsControlBlock control;
        require(DGifSavedExtensionToGCB(gif, frame, &control));
        assert_int_equal(control.DelayTime, frame == 5 ? 200 : 25);
        const GifImageDesc *part = &gif->SavedImages[frame].ImageDesc;
        for (int i = 0; i < part->Width * part->Height; i++) {
            const int entry = gif->SavedImages[frame].RasterBits[i];
            if (entry != control.TransparentColor) {
                shown[part->Top + i / part->Width][part->Left + i % part->Width] =
                    part->ColorMap->Colors[entry];
            }
        }
        char path[32];
        TEXT_FORMAT(path, "f%d.png", frame);
        uint8_t *rgb = read_png(path);
        for (size_t i = 0; i < sizeof shown; i++) {
            assert_in_range(abs(((const uint8_t *)shown)[i] - rgb[i]), 0, 32);
        }
        free(rgb);
    }
    DGifCloseFile(gif, NULL);
}

int main(void)
{
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(type_does_not_follow_the_size),
        cmocka_unit_test(a_doubtful_size_is_refused),
        cmocka_unit_test(a_pdf_has_its_size_and_its_text),
        cmocka_unit_test(text_is_shaped),
        cmocka_unit_test(cut_text_keeps_within_its_room),
        cmocka_unit_test(a_diverging_map_is_white_at_zero),
        cmocka_unit_test(a_gif_shows_the_frames_that_pngs_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
