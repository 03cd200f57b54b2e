// Heatmaps: pooling against brute force, colour scales, marks and the mouse.
#include "figure/matrix/heatmap.h"
#include "figure/subject/hit.h"
#include "support/sitting.h"

static double brute_mean(const Matrix *matrix, Pooling pooling, size_t y, size_t x)
{
    const Window window = matrix->window;
    const size_t top = part_start(y, window.rows, pooling.rows);
    const size_t bottom = part_start(y + 1, window.rows, pooling.rows);
    double sum = 0;
    double count = 0;
    for (size_t row = top; row < bottom; row++) {
        for (size_t column = 0; column < window.columns; column++) {
            const Vertex u = matrix->row_order[window.row + row];
            const Vertex v = matrix->column_order[window.column + column];
            const float weight = weights_at(matrix->weights, u, v);
            if (column * pooling.columns / window.columns == x && !isnan(weight) &&
                (u != v || bottom - top == 1)) {
                sum += weight;
                count++;
            }
        }
    }
    return count > 0 ? sum / count : NAN;
}

static void check_pooling(const Matrix *matrix, Pooling pooling)
{
    require(pooling.rows > 0 && pooling.columns > 0);
    Pool pool = {0};
    const float *means = pooling_means(matrix, pooling, &pool);
    for (size_t i = 0; i < pooling.rows * pooling.columns; i++) {
        const double expected =
            brute_mean(matrix, pooling, i / pooling.columns, i % pooling.columns);
        assert_int_equal(!isnan(means[i]), !isnan(expected));
        assert_false(fabs(means[i] - expected) > 1e-4);
    }
    pool_free(&pool);
}

static void each_pixel_is_the_mean_of_its_cells(void **state)
{
    (void)state;
    static const char *const models[] = {"gaussian --mu 3", "gaussian --mu 3 --missing 0.6",
                                         "smallworld --eps 0.2",
                                         "smallworld --eps 0.2 --missing 0.3"};
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    for (size_t model = 0; model < COUNT_OF(models); model++) {
        Sitting *sitting =
            sitting_open("--model %s -n 200 -k 2 --algo greedy --step 0", models[model]);
        const Answer *truth = &sitting->instance->truth;
        Matrix matrix = {.weights = &sitting->instance->observed,
                         .row_order = truth->order,
                         .row_place = truth->position,
                         .column_order = truth->order,
                         .column_place = truth->position};
        for (int trial = 0; trial < 30; trial++) {
            const size_t side = 1 + rng_below(&rng, trial % 2 ? 200 : 20);
            matrix.window =
                (Window){rng_below(&rng, 201 - side), rng_below(&rng, 201 - side), side, side};
            // Pairs hidden by a hash are counted exactly only where each has a pixel.
            const size_t pixels = matrix.weights->hidden_below ? side : 1 + rng_below(&rng, side);
            check_pooling(&matrix, (Pooling){pixels, pixels, false});
        }
        sitting_close(sitting);
    }
}

// The mean colour level of the diagonal, and of a line beside it.
typedef struct Contrast {
    double diagonal, beside;
} Contrast;

static Contrast contrast_of(const Sitting *sitting, FigureFunction *panel, Medium medium)
{
    Scene scene = sitting_draw(sitting, panel, medium);
    const Item *image = scene_find(&scene, ITEM_IMAGE, 0);
    const size_t side = image->image.rows;
    Contrast contrast = {0};
    for (size_t i = 0; i < side; i++) {
        contrast.diagonal += palette_density(image->image.inks[i * side + i]) / (double)side;
        contrast.beside +=
            palette_density(image->image.inks[i * side + (i + 3) % side]) / (double)side;
    }
    scene_free(&scene);
    return contrast;
}

static void show_the_true_order(Sitting *sitting)
{
    answer_set_order(&sitting->snapshot->stage.answer, sitting->instance->truth.order);
    sitting->snapshot->stage.status = RUN_DONE;
}

static void a_band_of_width_3_in_5000_shows(void **state)
{
    (void)state;
    static const char *const models[] = {"gaussian --snr 1", "smallworld --eps 0.3"};
    const Medium media[] = {medium_cells(40, 18), medium_cells(100, 46),
                            medium_pixels(800, 800, 0)};
    for (size_t model = 0; model < COUNT_OF(models); model++) {
        Sitting *sitting =
            sitting_open("--model %s -n 5000 -k 1 --algo threshold --step 0", models[model]);
        show_the_true_order(sitting);
        for (size_t i = 0; i < COUNT_OF(media); i++) {
            const Contrast after = contrast_of(sitting, panel_reordered, media[i]);
            const Contrast before = contrast_of(sitting, panel_observed, media[i]);
            assert_true(after.diagonal > after.beside + 0.4);
            assert_true(fabs(before.diagonal - before.beside) < 0.1);
        }
        sitting_close(sitting);
    }
}

static void pure_noise_shows_no_band(void **state)
{
    (void)state;
    Sitting *sitting =
        sitting_open("--model gaussian --mu 1e-6 -n 1500 -k 3 --algo threshold --step 0");
    show_the_true_order(sitting);
    for (ScaleKind kind = SCALE_AUTO; kind <= SCALE_CLIPPED; kind++) {
        sitting->subject.viewpoint.scale = kind;
        const Contrast contrast = contrast_of(sitting, panel_reordered, medium_cells(100, 46));
        assert_true(fabs(contrast.diagonal - contrast.beside) < 0.05);
    }
    sitting_close(sitting);
}

static Scale scale_of(float (*weight)(size_t, size_t), ScaleKind kind)
{
    enum { N = 60 };
    static float dense[N * N];
    for (size_t i = 0; i < COUNT_OF(dense); i++) {
        dense[i] = i / N == i % N ? 0 : weight(i / N, i % N);
    }
    Spread spread;
    assert_true(spread_measure(&spread, &(Weights){.n = N, .dense = dense}, 1));
    return scale_choose(&spread, kind, 2, (PixelBlock){1, 1});
}

static float even(size_t u, size_t v)
{
    return (float)rng_unit(pair_hash(1, (Vertex)u, (Vertex)v));
}

static float decaying(size_t u, size_t v)
{
    return 1000 / powf(fabsf((float)u - (float)v), 1.5F);
}

static float with_an_outlier(size_t u, size_t v)
{
    return u + v == 1 ? 50 : even(u, v);
}

static float constant(size_t u, size_t v)
{
    return u == v ? 0 : 7;
}

static void the_scale_suits_the_data(void **state)
{
    (void)state;
    assert_int_equal(scale_of(even, SCALE_AUTO).kind, SCALE_LINEAR);
    assert_int_equal(scale_of(decaying, SCALE_AUTO).kind, SCALE_LOG);
    assert_int_equal(scale_of(with_an_outlier, SCALE_AUTO).kind, SCALE_CLIPPED);
    assert_true(scale_of(with_an_outlier, SCALE_AUTO).high < 1.1);
    assert_true(scale_of(with_an_outlier, SCALE_LINEAR).high == 50);
    for (ScaleKind kind = SCALE_AUTO; kind <= SCALE_CLIPPED; kind++) {
        const Scale scale = scale_of(constant, kind);
        float values[] = {0, 7, NAN};
        scale_apply(&scale, values, 3);
        assert_true(values[0] == 0 && fabsf(values[1] - 1) < 1e-6F && isnan(values[2]));
    }
}

static void a_graph_has_two_swatches_and_no_half_tones(void **state)
{
    (void)state;
    Sitting *sitting = sitting_open("--model smallworld --eps 0.1 -n 30 -k 2");
    for (size_t columns = 25; columns <= 40; columns += 5) {
        Scene scene = sitting_draw(sitting, panel_observed, medium_cells(columns, 20));
        const Item *image = scene_find(&scene, ITEM_IMAGE, 0);
        for (size_t i = 0; i < image->image.rows * image->image.columns; i++) {
            const double density = palette_density(image->image.inks[i]);
            assert_true(density == 0 || density == 1 || image->image.inks[i] == ROLE_FRAME);
        }
        assert_non_null(scene_find_text(&scene, "no edge"));
        scene_free(&scene);
    }
    sitting_close(sitting);
}

static void placed_and_looked_at_cells_are_marked(void **state)
{
    (void)state;
    Sitting *sitting = sitting_open("--model smallworld --eps 0 -n 30 -k 2 --algo greedy --step 8");
    const Answer *answer = &sitting->snapshot->stage.answer;
    const Move *move = &sitting->snapshot->move;
    Scene scene = sitting_draw(sitting, panel_reordered, medium_cells(40, 18));
    const Item *image = scene_find(&scene, ITEM_IMAGE, 0);
    assert_int_equal(image->image.rows, 30);
    assert_true(move->cell_count > 0);
    for (size_t i = 0; i < 900; i++) {
        Ramp expected = answer_is_placed(answer, i / 30) && answer_is_placed(answer, i % 30)
                            ? RAMP_WEIGHT
                            : RAMP_FADED;
        for (size_t j = 0; j < move->cell_count; j++) {
            const size_t p = answer->position[move->cells[j].u];
            const size_t q = answer->position[move->cells[j].v];
            expected = i == 30 * p + q || i == 30 * q + p ? RAMP_LOOKED : expected;
        }
        const float weight =
            weights_at(&sitting->instance->observed, answer->order[i / 30], answer->order[i % 30]);
        assert_int_equal(image->image.inks[i],
                         i / 30 == i % 30 ? ROLE_FRAME : ink_ramp(expected, weight));
    }
    scene_free(&scene);
    sitting_close(sitting);
}

static void a_click_on_either_cursor_finds_the_same_cell(void **state)
{
    (void)state;
    Sitting *sitting =
        sitting_open("--model smallworld --eps 0 -n 30 -k 2 --algo greedy --cursor 7,9");
    Scene scene = sitting_draw(sitting, figure_heatmaps, medium_cells(140, 34));
    size_t cursors = 0;
    for (size_t i = 0; i + 3 < scene.count; i++) {
        const Item *item = &scene.items[i];
        if (item[0].kind == ITEM_FILL && item[0].pen.ink == ROLE_CURSOR &&
            item[3].pen.ink == ROLE_CURSOR) {
            const Hit hit =
                scene_hit(&scene, sitting->snapshot,
                          point_between(box_centre(item[0].box), box_centre(item[1].box), 0.5));
            assert_int_equal(hit.kind, HIT_CELL);
            assert_int_equal(hit.row, 6);
            assert_int_equal(hit.column, 8);
            cursors++;
        }
    }
    assert_int_equal(cursors, 2);
    assert_int_equal(scene_hit(&scene, sitting->snapshot, (Point){0.5, 1}).kind, HIT_NOTHING);

    char text[256];
    figure_readout(&sitting->subject, text, sizeof text);
    assert_non_null(strstr(text, "weight 1, in the answer, planted"));
    sitting->subject.viewpoint.hide_truth = true;
    figure_readout(&sitting->subject, text, sizeof text);
    assert_null(strstr(text, "planted"));
    scene_free(&scene);
    sitting_close(sitting);
}

static void a_zoom_stays_within_the_matrix(void **state)
{
    (void)state;
    const Votes votes = {.n = 100, .m = 650};
    Instance *instance = calloc(1, sizeof *instance);
    instance->problem = (Problem){.kind = PROBLEM_VOTES, .n = 100, .votes = &votes};
    const Viewpoint viewpoint = {.zoom_row = 95, .zoom_column = SIZE_MAX, .zoom_side = 10};
    const Window window = viewpoint_window(&viewpoint, instance);
    assert_memory_equal(&window, &((Window){90, 585, 10, 65}), sizeof window);
    free(instance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_is_the_mean_of_its_cells),
        cmocka_unit_test(a_band_of_width_3_in_5000_shows),
        cmocka_unit_test(pure_noise_shows_no_band),
        cmocka_unit_test(the_scale_suits_the_data),
        cmocka_unit_test(a_graph_has_two_swatches_and_no_half_tones),
        cmocka_unit_test(placed_and_looked_at_cells_are_marked),
        cmocka_unit_test(a_click_on_either_cursor_finds_the_same_cell),
        cmocka_unit_test(a_zoom_stays_within_the_matrix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
