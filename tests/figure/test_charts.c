// The charts: their ticks, their layout at every size, and where they put the thresholds.
#include "figure/phase/axes.h"
#include "figure/scene/symbols.h"
#include "figure/theory/thresholds.h"
#include "study/sweep/sweep.h"
#include "support/program.h"
#include "support/sitting.h"

static Sitting *with_sweep(const char *options)
{
    Sitting *sitting = sitting_open("%s --trials 2 --step 0", options);
    sitting->subject.sweep = sweep_complete(sitting->subject.settings, NULL, NULL);
    require(sitting->subject.sweep);
    return sitting;
}

static void close_with_sweep(Sitting *sitting)
{
    sweep_free((SweepTable *)sitting->subject.sweep);
    sitting_close(sitting);
}

static Box text_box(const Scene *scene, const Item *item)
{
    const Font font = item->text.font;
    const double width = scene_text_width(scene, font, item->text.string);
    const double height = 0.7 * scene->medium.line;
    const Point at = item->text.at;
    return font.upward ? (Box){at.x - height / 2, at.y - width / 2, height, width}
                       : (Box){at.x - width * font.align / 2, at.y - height / 2, width, height};
}

static double label_x(const Scene *scene, const char *label)
{
    const Item *item;
    for (size_t i = 0; (item = scene_find(scene, ITEM_TEXT, i)); i++) {
        if (strcmp(item->text.string, label) == 0) {
            return box_centre(text_box(scene, item)).x;
        }
    }
    fail_msg("no label %s", label);
    return NAN;
}

static double read_label(const char *label)
{
    char *end;
    const double value = strtod(label, &end);
    return value * (*end == 'k' ? 1e3 : *end == 'M' ? 1e6 : *end == 'G' ? 1e9 : 1);
}

static void ticks_say_where_they_stand(void **state)
{
    (void)state;
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    for (int i = 0; i < 20000; i++) {
        const double low = (rng_uniform(&rng) - 0.3) * pow(10, 14 * rng_uniform(&rng) - 4);
        const double high = low + (i % 9 ? fabs(low) * pow(10, 6 * rng_uniform(&rng) - 3) : 0);
        ChartAxis axis = {.low = low, .high = high, .log = low > 0 && i % 2, .widen = i % 3 == 0};
        const Ticks ticks = axis_ticks(&axis, 5 + (double)rng_below(&rng, 8));
        assert_true(axis.low < axis.high && axis.low <= low + 1e-6 * fabs(low) &&
                    axis.high >= high - 1e-6 * fabs(high));
        assert_in_range(ticks.count, 1, MOST_TICKS - 1);
        for (size_t j = 0; j < ticks.count; j++) {
            assert_near(axis_share(&axis, ticks.at[j]), 0.5, 0.5 + 1e-6);
            assert_near(read_label(ticks.labels[j]), ticks.at[j], 1e-9 * fabs(ticks.at[j]));
        }
    }
}

static void check_layout(const Sitting *sitting, FigureFunction *function, Medium medium)
{
    Scene scene = sitting_draw(sitting, function, medium);
    const Item *item;
    for (size_t i = 0; (item = scene_find(&scene, ITEM_TEXT, i)); i++) {
        const Box box = text_box(&scene, item);
        if (!(box.x >= -1 && box.y >= -1 && box_right(box) <= medium.width + 1 &&
              box_bottom(box) <= medium.height + 1)) {
            fail_msg("'%s' leaves a scene of %g x %g", item->text.string, medium.width,
                     medium.height);
        }
        for (size_t j = 0; j < i; j++) {
            const Item *earlier = scene_find(&scene, ITEM_TEXT, j);
            const Box other = text_box(&scene, earlier);
            if (fmin(box_right(box), box_right(other)) - fmax(box.x, other.x) > 0.5 &&
                fmin(box_bottom(box), box_bottom(other)) - fmax(box.y, other.y) > 0.5) {
                fail_msg("'%s' covers '%s' at %g x %g", item->text.string, earlier->text.string,
                         medium.width, medium.height);
            }
        }
    }
    scene_free(&scene);
}

static void check_every_size(const Sitting *sitting, FigureFunction *function)
{
    static const size_t columns[] = {1, 4, 11, 30, 47, 78, 200};
    static const size_t rows[] = {1, 2, 3, 6, 10, 18, 50};
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        for (size_t j = 0; j < COUNT_OF(rows); j++) {
            check_layout(sitting, function, medium_cells(columns[i], rows[j]));
        }
    }
    check_layout(sitting, function, medium_pixels(1600, 900, 0));
    check_layout(sitting, function, medium_pixels(500, 700, 0));
}

static void no_text_is_clipped_or_covered_at_any_size(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        FigureFunction *function;
    } cases[] = {
        {"--model sibm -n 80 -m 2 --step 5000", figure_trace},
        {"--model gaussian --step 0", figure_trace},
        {"--model poisson --algo threshold --step 9", figure_algorithm},
        {"--model gaussian --algo spectral --step 999", figure_algorithm},
        {"--model smallworld --eps 0 --step 0", figure_theory},
        {"--model bernoulli -p 0.2 -q 0.9 --missing 0.2 --step 0", figure_theory},
        {"--model sibm -n 80 -m 40 --alpha 0.3 --step 0", figure_theory},
        {"--model sibm -n 80 -a 5 -b 4 --step 0", figure_theory},
        {"--model gaussian --snr 40 --step 0", panel_gauge},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sitting *sitting = sitting_open("%s", cases[i].options);
        check_every_size(sitting, cases[i].function);
        sitting_close(sitting);
    }
    static const char *const sweeps[] = {
        "--model gaussian -n 20 --vary snr=0.1:2:5 --vary k=2,4,8 --measure missed",
        "--model gaussian -n 20 --vary snr=1:1:1",
        "--model smallworld -n 20 --vary k=1:5:5 --vary eps=0.001,0.01,0.03,0.1,0.9",
    };
    for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
        Sitting *sitting = with_sweep(sweeps[i]);
        check_every_size(sitting, figure_phase);
        close_with_sweep(sitting);
    }
}

static void curves_mark_each_threshold_at_its_value(void **state)
{
    (void)state;
    Sitting *sitting = with_sweep("--model gaussian -n 20 --vary snr=0:3:4 --vary k=1,2");
    Scene scene = sitting_draw(sitting, figure_phase, medium_pixels(1600, 900, 0));
    static const char *const expected[] = {"2.0", "1.0"};
    size_t found = 0;
    const Item *rule;
    for (size_t i = 0; (rule = scene_find(&scene, ITEM_RULE, i)); i++) {
        if (rule->pen.dashed && rule->path.points[0].x == rule->path.points[1].x) {
            require(found < COUNT_OF(expected));
            assert_int_equal(rule->pen.ink, ink_series(found));
            assert_near(rule->path.points[0].x, label_x(&scene, expected[found]), 1);
            found++;
        }
    }
    assert_int_equal(found, 2);
    scene_free(&scene);
    close_with_sweep(sitting);
}

static void the_map_draws_m_star_as_a_staircase(void **state)
{
    (void)state;
    Sitting *sitting = with_sweep("--model sibm -n 120 --vary beta=0.02:0.12:6 --vary m=1:5:5");
    Scene scene = sitting_draw(sitting, figure_phase, medium_pixels(1600, 900, 0));
    const double at_four = label_x(&scene, "0.04");
    const double unit = (label_x(&scene, "0.08") - at_four) / 0.04;
    const Item *stairs;
    for (size_t i = 0; (stairs = scene_find(&scene, ITEM_PATH, i)) && stairs->path.count != 10;) {
        i++;
    }
    require(stairs);
    static const double votes[] = {1, 1, 2, 2, 3};
    for (size_t i = 0; i < 10; i++) {
        assert_near(0.04 + (stairs->path.points[i].x - at_four) / unit, 0.099107 / votes[i / 2],
                    1e-4);
    }
    scene_free(&scene);
    close_with_sweep(sitting);
}

static Ink ink_under_diamond(const char *options, FigureFunction *function)
{
    Sitting *sitting = sitting_open("--model gaussian %s --step 0", options);
    Scene scene = sitting_draw(sitting, function, medium_pixels(1600, 900, 0));
    const Item *marker;
    Point at = {0};
    for (size_t i = 0; (marker = scene_find(&scene, ITEM_MARKER, i)); i++) {
        at = marker->marker.at;
    }
    Ink ink = ROLE_BACKGROUND;
    const Item *fill;
    for (size_t i = 0; (fill = scene_find(&scene, ITEM_FILL, i)); i++) {
        ink = box_holds(fill->box, at) ? fill->pen.ink : ink;
    }
    scene_free(&scene);
    sitting_close(sitting);
    return ink;
}

static void the_instance_stands_in_its_own_regime(void **state)
{
    (void)state;
    static const char *const rising[][2] = {
        {"-k 2 --snr 0.48", "-k 1 --snr 0.98"},
        {"-k 2 --snr 0.52", "-k 1 --snr 1.98"},
        {"-k 2 --snr 1.02", "-k 20 --snr 1.98"},
        {"-k 2 --snr 2.02", "-k 1 --snr 9"},
    };
    Ink before = ROLE_COUNT;
    for (size_t i = 0; i < COUNT_OF(rising); i++) {
        const Ink ink = ink_under_diamond(rising[i][0], panel_regimes);
        assert_true(ink > before);
        assert_int_equal(ink_under_diamond(rising[i][1], panel_regimes), ink);
        assert_int_equal(ink_under_diamond(rising[i][1], panel_gauge), ink);
        before = ink;
    }
}

static void a_hidden_truth_shows_in_no_chart(void **state)
{
    (void)state;
    static const struct {
        const char *options, *word;
        FigureFunction *function;
    } cases[] = {
        {"--model sibm -n 80 --step 99", "overlap", figure_trace},
        {"--model gaussian --step 9", NULL, figure_trace},
        {"--model gaussian --algo spectral --step 999", "true place", figure_algorithm},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        Sitting *sitting = sitting_open("%s %s", cases[i / 2].options, i % 2 ? "--hide-truth" : "");
        Scene scene = sitting_draw(sitting, cases[i / 2].function, medium_cells(100, 30));
        const char *word =
            cases[i / 2].word ? cases[i / 2].word : sitting->snapshot->trace.labels[1];
        assert_int_equal(scene_find_text(&scene, word) == NULL, i % 2);
        scene_free(&scene);
        sitting_close(sitting);
    }
}

static void only_whole_words_become_symbols(void **state)
{
    (void)state;
    Scene page = scene_make(medium_pixels(100, 100, 0));
    assert_string_equal(symbols(&page, "beta* must sweeps nu=2 (mu)^2 sqrt a"),
                        "β* must sweeps ν=2 (μ)² √a");
    scene_free(&page);
}

static void concatenated_sweeps_share_one_picture(void **state)
{
    (void)state;
    const Outcome outcome =
        shell("for a in grow threshold; do planted sweep --model gaussian -n 20 --algo $a "
              "--vary snr=0.5:3:3 --vary k=1,2 --trials 2; done > both.csv; "
              "planted export both.csv --figure phase -o both.png");
    assert_int_equal(outcome.status, 0);
    assert_non_null(file_read("both.png", NULL));
    assert_refused(shell("planted export both.png --figure phase -o other.png"), "both.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_say_where_they_stand),
        cmocka_unit_test(no_text_is_clipped_or_covered_at_any_size),
        cmocka_unit_test(curves_mark_each_threshold_at_its_value),
        cmocka_unit_test(the_map_draws_m_star_as_a_staircase),
        cmocka_unit_test(the_instance_stands_in_its_own_regime),
        cmocka_unit_test(a_hidden_truth_shows_in_no_chart),
        cmocka_unit_test(only_whole_words_become_symbols),
        cmocka_unit_test(concatenated_sweeps_share_one_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
