// `planted export`, with its PNGs read back by libpng.
#include <png.h>

#include "render/paint.h"
#include "render/png.h"
#include "support/program.h"

#define EXPORT "planted export --model smallworld -n 20 -k 2 --eps 0 --algo greedy "
#define SMALL EXPORT "--size 400x300 "

typedef struct Picture {
    png_image header;
    unsigned char *rgb;
} Picture;

static Picture read_png(const char *path)
{
    Picture picture = {.header.version = PNG_IMAGE_VERSION};
    require(png_image_begin_read_from_file(&picture.header, path));
    picture.header.format = PNG_FORMAT_RGB;
    picture.rgb = malloc(3 * (size_t)picture.header.width * picture.header.height);
    require(picture.rgb && png_image_finish_read(&picture.header, NULL, picture.rgb, 0, NULL));
    return picture;
}

static void read_comment(const char *path, char *comment, size_t size)
{
    FILE *file = fopen(path, "rb");
    require(file);
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_info(png, info);
    png_textp texts;
    require(png_get_text(png, info, &texts, NULL) > 0);
    assert_string_equal(texts[0].key, "Comment");
    text_format(comment, size, "%s", texts[0].text);
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}

static void a_png_keeps_every_pixel(void **state)
{
    (void)state;
    uint32_t pixels[] = {0x010203, 0x040506, 0x010203, 0x040506, 0xfffefd, 0x040506};
    const unsigned char expected[] = {1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6, 255, 254, 253, 4, 5, 6};
    FILE *file = fopen("six.png", "wb");
    require(file && png_save(file, &(Raster){2, 3, pixels}, 72, "Zoë", NULL));
    fclose(file);
    const Picture picture = read_png("six.png");
    assert_memory_equal(picture.rgb, expected, sizeof expected);
    free(picture.rgb);
    char comment[16];
    read_comment("six.png", comment, sizeof comment);
    assert_string_equal(comment, "Zoë");
}

// A recording surface takes cairo's own stroker.
static void thin_curves_look_as_cairo_draws_them(void **state)
{
    (void)state;
    Scene scene = scene_make(medium_pixels(200, 200, 20));
    scene_clip(&scene, (Box){10, 10, 180, 150});
    scene_curve(&scene, (Point){-50, 20}, (Point){400, 60}, (Point){30, 260},
                (Pen){.ink = ROLE_TITLE});
    Raster raster;
    require(render_raster(&scene, THEME_LIGHT, &scene.pool, &raster, NULL));
    cairo_surface_t *recording =
        cairo_recording_surface_create(CAIRO_CONTENT_COLOR, &(cairo_rectangle_t){0, 0, 200, 200});
    require(paint_scene(&scene, THEME_LIGHT, recording, NULL));
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 200, 200);
    cairo_t *cairo = cairo_create(image);
    cairo_set_source_surface(cairo, recording, 0, 0);
    cairo_paint(cairo);
    cairo_surface_flush(image);
    const uint32_t *expected = (const uint32_t *)cairo_image_surface_get_data(image);
    double ink = 0;
    double error = 0;
    for (size_t i = 0; i < raster.width * raster.height; i++) {
        ink += 255 - (expected[i] & 0xff);
        error += abs((int)(expected[i] & 0xff) - (int)(raster.pixels[i] & 0xff));
    }
    assert_true(ink > 50000 && error < 0.12 * ink);
    cairo_destroy(cairo);
    cairo_surface_destroy(image);
    cairo_surface_destroy(recording);
    scene_free(&scene);
}

static void assert_reproduced(const char *path)
{
    char command[1024];
    read_comment(path, command, sizeof command);
    assert_int_equal(shell("%s -o again.png && cmp again.png '%s'", command, path).status, 0);
}

static void the_command_in_a_png_makes_it_again(void **state)
{
    (void)state;
    assert_int_equal(shell(SMALL "--step 5 --theme dark --zoom 2,3,9 --cursor 4,5 -o a.png").status,
                     0);
    const Picture picture = read_png("a.png");
    assert_true(picture.header.width == 400 && picture.header.height == 300 && picture.rgb[0] < 40);
    free(picture.rgb);
    assert_reproduced("a.png");
}

static void every_format_takes_any_name(void **state)
{
    (void)state;
    file_write(
        "odd \xff.csv",
        "<b>&amp,%s%n,1\n%s%n,\xe6\x97\xa5\x1b[2J,2\n\xe6\x97\xa5\x1b[2J,d,3\nd,<b>&amp,1\n");
    static const char *const marks[][2] = {{"PNG", "\x89PNG"}, {"pdf", "%PDF-"}, {"svg", "<?xml"}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        assert_int_equal(
            shell("planted export odd*.csv --format edges --size 500x400 -o b.%s", marks[i][0])
                .status,
            0);
        char path[16];
        TEXT_FORMAT(path, "b.%s", marks[i][0]);
        assert_memory_equal(file_read(path, NULL), marks[i][1], strlen(marks[i][1]));
    }
    assert_null(strstr(file_read("b.svg", NULL), "<b>"));
}

static void frames_are_numbered_without_gaps(void **state)
{
    (void)state;
    assert_int_equal(shell(SMALL "--frames 2:7:2 -o '%%s%%n-%%04d.png'").status, 0);
    assert_string_equal(shell("ls %%s*").out, "%s%n-0002.png\n%s%n-0003.png\n%s%n-0004.png\n");
    char command[1024];
    read_comment("%s%n-0004.png", command, sizeof command);
    assert_contains(command, "--frames 6:6");
    assert_reproduced("%s%n-0004.png");
}

static void a_pdf_has_a_page_a_move_up_to_the_end(void **state)
{
    (void)state;
    const double moves = json_number_at(
        shell_json("planted solve --model smallworld -n 20 -k 2 --eps 0 --algo greedy --json"),
        "moves");
    char said[32];
    TEXT_FORMAT(said, "wrote %.0f pages", moves + 1);
    assert_contains(shell(SMALL "--frames 0:999999999 -o c.pdf").err, said);
}

static void a_bad_request_leaves_no_file(void **state)
{
    (void)state;
    assert_refused(shell(EXPORT), "-o FILE");
    assert_refused(shell(EXPORT "-o no.jpg"), ".png, .pdf, .svg or .gif");
    assert_refused(shell(EXPORT "--size 99999x99999 -o no.png"), "size");
    assert_refused(shell(EXPORT "--size 8x8 -o no.png"), "from 64");
    assert_refused(shell(EXPORT "--frames 0:3 -o no.png"), "%04d");
    assert_refused(shell(EXPORT "--frames 3:1 -o no.pdf"), "at most LAST");
    assert_refused(shell(EXPORT "--frames 500:600 -o no.pdf"), "the run ends");
    assert_refused(shell(EXPORT "--figure spins -o no.svg"), "no samples");
    assert_refused(shell(EXPORT "--figure diff --hide-truth --frames 0:2 -o no.pdf"), "hidden");
    assert_refused(
        shell("planted export --model sibm -n 400 -a 9 -b 2 --beta 0.1 --frames 0:12000 -o no.pdf"),
        "EVERY");
    assert_refused(shell("ulimit -f 2; " SMALL "-o no.png"), "no.png");
    assert_refused(shell("ulimit -f 2; " SMALL "-o no.pdf"), "no.pdf");
    assert_string_equal(shell("ls -A | grep 'no\\.'").out, "");
}

static void no_frame_replaces_an_input(void **state)
{
    (void)state;
    shell("seq 20 > in2.png");
    assert_refused(shell(SMALL "--truth in2.png --frames 0:3 -o in%%d.png"), "in2.png");
    assert_null(file_read("in0.png", NULL));
    assert_int_equal(shell("seq 20 | cmp - in2.png").status, 0);
}

int main(void)
{
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_keeps_every_pixel),
        cmocka_unit_test(thin_curves_look_as_cairo_draws_them),
        cmocka_unit_test(the_command_in_a_png_makes_it_again),
        cmocka_unit_test(every_format_takes_any_name),
        cmocka_unit_test(frames_are_numbered_without_gaps),
        cmocka_unit_test(a_pdf_has_a_page_a_move_up_to_the_end),
        cmocka_unit_test(a_bad_request_leaves_no_file),
        cmocka_unit_test(no_frame_replaces_an_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
