// Scenes drawn into a terminal's cells, and the colours that they take there.
#include <locale.h>

#include "render/cells.h"
#include "support/test.h"

static const CellStyle full = {COLOURS_TRUE, false};

static CellGrid draw(Scene *scene, CellStyle style)
{
    CellGrid grid;
    assert_true(render_cells(scene, style, &scene->pool, &grid));
    return grid;
}

static void assert_rows(Scene *scene, CellStyle style, const uint32_t *expected)
{
    const CellGrid grid = draw(scene, style);
    for (size_t i = 0; i < grid.rows * grid.columns; i++) {
        assert_int_equal(grid.cells[i].code, expected[i]);
    }
}

static void an_image_has_two_pixels_to_a_cell(void **state)
{
    (void)state;
    Scene scene = scene_make(medium_cells(2, 1));
    Ink *inks = scene_image(&scene, scene_bounds(&scene), 2, 2);
    inks[0] = inks[1] = inks[3] = ink_ramp(RAMP_WEIGHT, 1);
    inks[2] = ink_ramp(RAMP_WEIGHT, 0);
    const CellGrid grid = draw(&scene, full);
    assert_int_equal(grid.cells[0].foreground, inks[0]);
    assert_int_equal(grid.cells[0].background, inks[2]);
    assert_int_equal(grid.cells[1].background, inks[1]);
    assert_rows(&scene, full, U"▀ ");
    assert_rows(&scene, (CellStyle){COLOURS_NONE, false}, U"▀█");
    assert_rows(&scene, (CellStyle){COLOURS_8, true}, U"\"#");
    scene_free(&scene);
}

static void missing_differs_from_zero_at_every_depth(void **state)
{
    (void)state;
    Scene scene = scene_make(medium_cells(2, 1));
    Ink *inks = scene_image(&scene, scene_bounds(&scene), 2, 1);
    inks[0] = ink_ramp(RAMP_WEIGHT, 0);
    inks[1] = ink_ramp(RAMP_WEIGHT, NAN);
    assert_rows(&scene, (CellStyle){COLOURS_NONE, false}, U" ·");
    assert_rows(&scene, (CellStyle){COLOURS_8, true}, U" ?");
    for (ThemeKind theme = THEME_DARK; theme <= THEME_LIGHT; theme++) {
        for (int level = 0; level < RAMP_LEVELS; level++) {
            const Ink ink = (Ink)(inks[0] + level);
            assert_int_not_equal(palette_256(theme, ink), palette_256(theme, inks[1]));
            assert_int_not_equal(palette_rgb(theme, ink), palette_rgb(theme, inks[1]));
        }
    }
    scene_free(&scene);
}

static void marks_show_without_colour(void **state)
{
    (void)state;
    Scene scene = scene_make(medium_cells(3, 1));
    scene_fill(&scene, scene_bounds(&scene), (Pen){.ink = ROLE_PLUS});
    scene_fill(&scene, (Box){1, 1, 1, 1}, (Pen){.ink = ROLE_MISSED});
    scene_fill(&scene, (Box){2, 0, 1, 1}, (Pen){.ink = ink_ramp(RAMP_LOOKED, 0.1)});
    assert_rows(&scene, (CellStyle){COLOURS_NONE, false}, U"█×●");
    assert_rows(&scene, (CellStyle){COLOURS_NONE, true}, U"#xO");
    scene_free(&scene);
}

static void lines_are_braille_and_thick_ones_are_double(void **state)
{
    (void)state;
    Scene scene = scene_make(medium_cells(2, 2));
    scene_line(&scene, (Point){-1e9, 0.25}, (Point){1e9, 0.25}, (Pen){.ink = ROLE_SPURIOUS});
    scene_line(&scene, (Point){-5, 2.25}, (Point){5, 2.25},
               (Pen){.ink = ROLE_MISSED, .weight = LINE_THICK});
    assert_rows(&scene, full, U"⠉⠉⠛⠛");
    assert_rows(&scene, (CellStyle){COLOURS_NONE, true}, U"--##");
    scene_free(&scene);
}

static void rules_join_and_text_stands_on_them(void **state)
{
    (void)state;
    Scene scene = scene_make(medium_cells(5, 3));
    scene_frame(&scene, (Box){1, 2, 3, 2}, (Pen){.ink = ROLE_FRAME});
    scene_rule(&scene, (Point){0.5, 3}, (Point){4.5, 3}, (Pen){.ink = ROLE_FRAME});
    scene_text(&scene, (Point){2.5, 1}, (Font){.align = ALIGN_CENTRE}, "x");
    assert_rows(&scene, full, U"┌─x─┐├───┤└───┘");
    assert_rows(&scene, (CellStyle){COLOURS_8, true}, U"+-x-++---++---+");
    scene_free(&scene);
}

static void a_clip_holds_everything(void **state)
{
    (void)state;
    Scene scene = scene_make(medium_cells(4, 1));
    scene_clip(&scene, (Box){1, 0, 2, 2});
    scene_fill(&scene, (Box){-9, 0, 99, 1}, (Pen){.ink = ROLE_PLUS});
    scene_text(&scene, (Point){2, 1}, (Font){0}, "abc");
    assert_rows(&scene, full, U" ▀a ");
    scene_free(&scene);
}

static void names_stay_text(void **state)
{
    (void)state;
    Scene scene = scene_make(medium_cells(6, 2));
    scene_text(&scene, (Point){0, 1}, (Font){0}, "%s", "\033[1\xff%s");
    scene_text(&scene, (Point){0, 3}, (Font){.room = 4}, "abcdef");
    assert_rows(&scene, full, U"?[1?%sabc…  ");
    scene_free(&scene);
}

static void wide_characters_keep_the_layout(void **state)
{
    (void)state;
    if (!setlocale(LC_CTYPE, "C.UTF-8")) {
        skip();
    }
    Scene scene = scene_make(medium_cells(5, 2));
    assert_int_equal(scene_text(&scene, (Point){0, 1}, (Font){0}, "日本語"), 6);
    scene_text(&scene, (Point){0, 3}, (Font){0}, "日本");
    scene_text(&scene, (Point){1, 3}, (Font){0}, "ab");
    assert_rows(&scene, full, U"日\0本\0  ab  ");
    scene_free(&scene);
}

static void a_paragraph_breaks_at_spaces(void **state)
{
    (void)state;
    Scene scene = scene_make(medium_cells(7, 2));
    assert_int_equal(scene_paragraph(&scene, scene_bounds(&scene), (Font){0}, "one two three four"),
                     4);
    assert_rows(&scene, full, U"one twothree …");
    scene_free(&scene);
}

// As WCAG 2 defines it.
static double luminance(uint32_t rgb)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        const double value = (rgb >> 8 * i & 0xff) / 255.0;
        sum += weights[i] * (value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
    return sum;
}

static void text_is_legible_and_heavier_is_ever_more_vivid(void **state)
{
    (void)state;
    for (ThemeKind theme = THEME_DARK; theme <= THEME_LIGHT; theme++) {
        const double ground = luminance(palette_rgb(theme, ROLE_BACKGROUND)) + 0.05;
        for (int role = ROLE_MUTED; role <= ROLE_SPURIOUS; role++) {
            const double ratio = (luminance(palette_rgb(theme, (Ink)role)) + 0.05) / ground;
            assert_true(fmax(ratio, 1 / ratio) >= 4.5);
        }
        double before = -1;
        for (int i = 0; i <= 32; i++) {
            const double level = luminance(palette_rgb(theme, ink_ramp(RAMP_WEIGHT, i / 32.0)));
            assert_true(fabs(level + 0.05 - ground) > before);
            before = fabs(level + 0.05 - ground);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_has_two_pixels_to_a_cell),
        cmocka_unit_test(missing_differs_from_zero_at_every_depth),
        cmocka_unit_test(marks_show_without_colour),
        cmocka_unit_test(lines_are_braille_and_thick_ones_are_double),
        cmocka_unit_test(rules_join_and_text_stands_on_them),
        cmocka_unit_test(a_clip_holds_everything),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(wide_characters_keep_the_layout),
        cmocka_unit_test(a_paragraph_breaks_at_spaces),
        cmocka_unit_test(text_is_legible_and_heavier_is_ever_more_vivid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
