// What the circles and the tiles show, and that every picture keeps to its box.
#include "figure/subject/hit.h"
#include "render/cells.h"
#include "render/paint.h"
#include "support/program.h"
#include "support/sitting.h"

static const char *vertex_near(const Scene *scene, Point at)
{
    const Item *nearest = NULL;
    const Item *text;
    for (size_t i = 0; (text = scene_find(scene, ITEM_TEXT, i)); i++) {
        if (!nearest || point_distance(text->text.at, at) < point_distance(nearest->text.at, at)) {
            nearest = text;
        }
    }
    require(nearest);
    return nearest->text.string;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(a, b);
}

// The curves in one ink, read back by the names written at their ends: "1-8 2-3 ".
static void read_edges(const Scene *scene, Ink ink, LineWidth weight, char *text, size_t size)
{
    char edges[64][16];
    size_t count = 0;
    const Item *curve;
    for (size_t i = 0; (curve = scene_find(scene, ITEM_CURVE, i)); i++) {
        if (curve->pen.ink == ink) {
            require(count < COUNT_OF(edges));
            assert_int_equal(curve->pen.weight, weight);
            const long u = strtol(vertex_near(scene, curve->path.points[0]), NULL, 10);
            const long v = strtol(vertex_near(scene, curve->path.points[2]), NULL, 10);
            TEXT_FORMAT(edges[count], "%ld-%ld ", u < v ? u : v, u < v ? v : u);
            count++;
        }
    }
    qsort(edges, count, sizeof *edges, by_text);
    *text = '\0';
    for (size_t i = 0; i < count; i++) {
        text_append(text, size, "%s", edges[i]);
    }
}

static void assert_difference(const Sitting *sitting, Medium medium, const char *red,
                              const char *blue)
{
    Scene scene = sitting_draw(sitting, figure_diff, medium);
    char edges[512];
    read_edges(&scene, ROLE_MISSED, LINE_THICK, edges, sizeof edges);
    assert_string_equal(edges, red);
    read_edges(&scene, ROLE_SPURIOUS, LINE_THIN, edges, sizeof edges);
    assert_contains(edges, blue);
    // Of a large ring, the circle has the spurious edges too.
    assert_true(sitting->instance->problem.n > 8 || strlen(edges) == strlen(blue));
    scene_free(&scene);
}

// A ring of n whose truth is 1 to n, and the answer in the file `answer`.
static Sitting *numbered_ring(int n)
{
    shell("seq %d > truth; planted generate --model gaussian -n %d -k 2 --mu 3 -o w.npy", n, n);
    return sitting_open(
        "w.npy --model gaussian --mu 3 -k 2 --shape ring --truth truth --answer answer");
}

static void figure_3_has_exactly_its_eight_edges(void **state)
{
    (void)state;
    file_write("answer", "1\n4\n3\n5\n6\n8\n7\n2\n");
    Sitting *sitting = numbered_ring(8);
    assert_difference(sitting, medium_pixels(1200, 1200, 0), "1-8 2-3 4-6 5-7 ",
                      "1-4 2-7 3-6 5-8 ");
    assert_difference(sitting, medium_cells(40, 19), "1-8 2-3 4-6 5-7 ", "1-4 2-7 3-6 5-8 ");

    Scene scene = sitting_draw(sitting, figure_diff, medium_pixels(1200, 1200, 0));
    const Hit hit =
        scene_hit(&scene, sitting->snapshot, scene_find(&scene, ITEM_MARKER, 3)->marker.at);
    assert_int_equal(hit.kind, HIT_VERTEX);
    assert_int_equal(hit.row, 1);
    scene_free(&scene);
    sitting_close(sitting);
}

static void a_swap_on_a_large_ring_is_enlarged_even_across_the_seam(void **state)
{
    (void)state;
    shell("echo 600 > answer; seq 2 599 >> answer; echo 1 >> answer");
    Sitting *sitting = numbered_ring(600);
    assert_difference(sitting, medium_pixels(1600, 900, 0), "1-3 598-600 ", "1-598 3-600 ");
    assert_difference(sitting, medium_cells(100, 22), "1-3 598-600 ", "1-598 3-600 ");
    sitting_close(sitting);
}

static void a_line_is_drawn_open_and_each_vertex_answers_the_mouse(void **state)
{
    (void)state;
    Sitting *sitting = sitting_open("--model gaussian -n 20 -k 2 --mu 9 --shape line");
    Scene scene = sitting_draw(sitting, figure_diff, medium_pixels(900, 900, 0));
    Point at[20];
    for (Vertex v = 0; v < 20; v++) {
        const Point marker = scene_find(&scene, ITEM_MARKER, v)->marker.at;
        at[sitting->instance->truth.position[v]] = marker;
        assert_int_equal(scene_hit(&scene, sitting->snapshot, marker).row,
                         sitting->snapshot->stage.answer.position[v]);
    }
    assert_true(point_distance(at[0], at[19]) > 2 * point_distance(at[0], at[1]));
    scene_free(&scene);
    sitting_close(sitting);
}

static void half_edges_are_dashed(void **state)
{
    (void)state;
    Sitting *sitting = sitting_open("--model gaussian -n 12 -k 2 --mu 9 --algo threshold");
    Snapshot *snapshot = sitting->snapshot;
    snapshot->stage.answer.edges[0].value = 0.5F;
    require(difference_find(&snapshot->difference, &snapshot->pool, &sitting->instance->truth,
                            &snapshot->stage.answer, 2, DIFFERENCE_FINAL));
    Scene scene = sitting_draw(sitting, figure_diff, medium_pixels(900, 900, 0));
    const Item *curve = scene_find(&scene, ITEM_CURVE, 0);
    assert_true(curve && curve->pen.dashed && curve->pen.ink == ROLE_MISSED);
    assert_non_null(scene_find_text(&scene, "half edge"));
    scene_free(&scene);
    sitting_close(sitting);
}

static void a_small_graph_is_drawn_whole(void **state)
{
    (void)state;
    Sitting *sitting = sitting_open("--model smallworld -n 30 -k 4 --eps 0.2");
    Scene scene = sitting_draw(sitting, figure_graph, medium_pixels(1600, 900, 0));
    const size_t chords = weights_entries(&sitting->instance->observed);
    assert_non_null(scene_find(&scene, ITEM_CURVE, chords - 1));
    assert_null(scene_find(&scene, ITEM_CURVE, chords));
    scene_free(&scene);
    sitting_close(sitting);
}

static void the_misplaced_vertices_are_the_marked_ones(void **state)
{
    (void)state;
    Sitting *sitting = sitting_open("--model sibm -n 200 -a 16 -b 4 --beta 0.03");
    const Snapshot *snapshot = sitting->snapshot;
    Scene scene = sitting_draw(sitting, figure_diff, medium_pixels(1600, 900, 0));
    size_t marked = 0;
    const Item *frame;
    for (size_t i = 0; (frame = scene_find(&scene, ITEM_FRAME, i)); i++) {
        const Hit hit = scene_hit(&scene, snapshot, box_centre(frame->box));
        assert_int_equal(snapshot->stage.answer.order[hit.row],
                         snapshot->difference.misplaced[marked++]);
    }
    assert_true(marked > 0 && marked == snapshot->difference.missed);
    scene_free(&scene);
    sitting_close(sitting);
}

static void a_hidden_truth_changes_no_picture(void **state)
{
    (void)state;
    static const char *const models[] = {"sibm -n 200 -a 16 -b 4 --beta 0.03 -m 3",
                                         "gaussian -n 60 -k 2 --mu 2"};
    FigureFunction *const functions[] = {figure_heatmaps, figure_graph, figure_spins, figure_diff};
    for (size_t i = 0; i < COUNT_OF(models) * COUNT_OF(functions); i++) {
        Sitting *sitting = sitting_open("--model %s --hide-truth --cursor 3,4", models[i % 2]);
        Raster rasters[2];
        Scene scenes[2];
        for (int without = 0; without < 2; without++) {
            Scene *scene = &scenes[without];
            *scene = scene_make(medium_pixels(500, 300, 0));
            Error error;
            const bool drawn =
                functions[i / 2](scene, scene_bounds(scene), &sitting->subject, &error);
            assert_false(drawn && functions[i / 2] == figure_diff);
            require(render_raster(scene, THEME_DARK, &scene->pool, &rasters[without], &error));
            sitting->loaded->instance->truth = (Answer){0};
            sitting->snapshot->difference = (Difference){0};
        }
        assert_memory_equal(rasters[0].pixels, rasters[1].pixels, 500 * 300 * sizeof(uint32_t));
        scene_free(&scenes[0]);
        scene_free(&scenes[1]);
        sitting_close(sitting);
    }
}

static void draw_at_random(Sitting *sitting, FigureFunction *function, Rng *rng)
{
    const size_t n = sitting->instance->problem.n;
    const bool cells = rng_below(rng, 8) > 0;
    const size_t most = (size_t)4 << rng_below(rng, 7);
    const size_t width = 1 + rng_below(rng, most);
    const size_t height = 1 + rng_below(rng, most / 3);
    sitting->subject.viewpoint = (Viewpoint){.scale = (ScaleKind)rng_below(rng, 4),
                                             .hide_truth = rng_below(rng, 4) == 0,
                                             .zoom_row = rng_below(rng, 2 * n),
                                             .zoom_column = rng_below(rng, 2 * n),
                                             .zoom_side = rng_below(rng, 2 * n),
                                             .has_cursor = true,
                                             .cursor_row = rng_below(rng, n + 1),
                                             .cursor_column = rng_below(rng, n + 1)};
    Scene scene =
        scene_make(cells ? medium_cells(width, height) : medium_pixels(4 * width, 8 * height, 12));
    figure_show(&scene, scene_bounds(&scene), function, &sitting->subject);
    const Item *image;
    for (size_t i = 0; (image = scene_find(&scene, ITEM_IMAGE, i)); i++) {
        assert_true(image->box.x >= 0 && box_right(image->box) <= scene.medium.width);
        assert_true(image->box.y >= 0 && box_bottom(image->box) <= scene.medium.height);
    }
    const Point at = {rng_uniform(rng) * scene.medium.width,
                      rng_uniform(rng) * scene.medium.height};
    assert_true(scene_hit(&scene, sitting->snapshot, at).row < n);
    CellGrid grid;
    Raster raster;
    const CellStyle style = {(ColourDepth)rng_below(rng, 4), rng_below(rng, 2)};
    require(cells ? render_cells(&scene, style, &scene.pool, &grid)
                  : render_raster(&scene, THEME_LIGHT, &scene.pool, &raster, NULL));
    for (size_t i = 0; cells && i < width * height; i++) {
        assert_in_range(grid.cells[i].code, ' ', style.ascii ? '~' : 0x28ff);
    }
    scene_free(&scene);
}

static void every_picture_fits_any_box(void **state)
{
    (void)state;
    static const char *const instances[] = {
        "--model gaussian -n 4 -k 1 --mu 1",
        "--model gaussian -n 40 -k 2 --mu 2 --missing 0.3 --algo gibbs --step 100",
        "--model gaussian -n 300 -k 3 --mu 2 --algo threshold",
        "--model poisson -n 90 -k 2 --mu 1 --nu 4 --shape line --step 60",
        "--model smallworld -n 2000 -k 3 --eps 0.1 --algo spectral",
        "--model sibm -n 100 -a 16 -b 4 --beta 0.04 -m 40 --step 30000",
        "--model sibm -n 5000 -a 16 -b 4 --beta 0.04 -m 3 --step 7",
        "--samples votes.csv --truth-column side --step 2",
    };
    FigureFunction *const functions[] = {figure_heatmaps, panel_observed,    figure_confidence,
                                         figure_graph,    panel_graph_after, figure_diff,
                                         figure_spins,    panel_samples};
    file_write("votes.csv", "name,side,a,b,c\nAnn,L,y,n,y\nBo,L,y,n,?\nCy,R,n,y,n\nDi,NA,n,y,y\n");
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    for (size_t i = 0; i < COUNT_OF(instances); i++) {
        Sitting *sitting = sitting_open("%s", instances[i]);
        for (size_t trial = 0; trial < (test_thorough() ? 20000 : 500); trial++) {
            draw_at_random(sitting, functions[trial % COUNT_OF(functions)], &rng);
        }
        sitting_close(sitting);
    }
}

int main(void)
{
    sandbox_enter();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figure_3_has_exactly_its_eight_edges),
        cmocka_unit_test(a_swap_on_a_large_ring_is_enlarged_even_across_the_seam),
        cmocka_unit_test(a_line_is_drawn_open_and_each_vertex_answers_the_mouse),
        cmocka_unit_test(half_edges_are_dashed),
        cmocka_unit_test(a_small_graph_is_drawn_whole),
        cmocka_unit_test(the_misplaced_vertices_are_the_marked_ones),
        cmocka_unit_test(a_hidden_truth_changes_no_picture),
        cmocka_unit_test(every_picture_fits_any_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
