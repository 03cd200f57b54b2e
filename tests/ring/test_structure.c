// The claims about a file, on matrices whose structure is known by construction.
#include <gsl/gsl_randist.h>
#include <stdio.h>

#include "support/instances.h"
#include "support/program.h"
#include "support/test.h"

typedef double Law(const gsl_rng *rng, size_t u, size_t v);

static Loaded *drawn(Law *law, size_t n, uint64_t seed, const char *options)
{
    sandbox_enter();
    Rng rng = rng_make(seed, STREAM_NOISE, 0);
    const gsl_rng source = rng_as_gsl(&rng);
    double *cells = calloc(n * n, sizeof *cells);
    FILE *file = fopen("drawn.csv", "w");
    require(cells && file);
    for (size_t i = 0; i < n * n; i++) {
        const size_t u = i / n, v = i % n;
        cells[i] = u == v ? 0 : u < v ? law(&source, u, v) : cells[v * n + u];
        fprintf(file, "%.7g%c", cells[i], v + 1 < n ? ',' : '\n');
    }
    fclose(file);
    free(cells);
    return loaded("drawn.csv --shuffle %s", options);
}

static Structure structure_of(Law *law, size_t n, uint64_t seed, const char *options)
{
    Loaded *file = drawn(law, n, seed, options);
    const Structure structure = file->instance->structure;
    loaded_free(file);
    return structure;
}

static double level(size_t v)
{
    return exp(2.4 * (rng_unit(rng_mix(v + 1)) - 0.5));
}

static double uneven_counts(const gsl_rng *rng, size_t u, size_t v)
{
    return gsl_ran_poisson(rng, 3 * level(u) * level(v));
}

static double hubs(const gsl_rng *rng, size_t u, size_t v)
{
    return gsl_rng_uniform(rng) < 0.08 * level(u) * level(v);
}

static double inner_products(const gsl_rng *rng, size_t u, size_t v)
{
    (void)rng;
    double sum = 0;
    for (size_t i = 1; i <= 50; i++) {
        sum += (rng_unit(rng_mix(64 * u + i)) - 0.5) * (rng_unit(rng_mix(64 * v + i)) - 0.5);
    }
    return sum;
}

static double fading(const gsl_rng *rng, size_t u, size_t v)
{
    return gsl_ran_poisson(rng, 120 / (1 + (double)(v - u)));
}

// Pieces of 30, 40 and 50 vertices.
static size_t piece_of(size_t v)
{
    return (v >= 30) + (size_t)(v >= 70);
}

static double three_lines(const gsl_rng *rng, size_t u, size_t v)
{
    return gsl_ran_poisson(rng, 0.5) + (piece_of(u) == piece_of(v) ? fading(rng, u, v) : 0);
}

static double three_clusters(const gsl_rng *rng, size_t u, size_t v)
{
    return gsl_ran_ugaussian(rng) + 2 * (piece_of(u) == piece_of(v));
}

static double lattice(const gsl_rng *rng, size_t u, size_t v)
{
    (void)rng;
    return v == u + 14 || (v == u + 1 && v % 14 != 0);
}

static double line_and_outliers(const gsl_rng *rng, size_t u, size_t v)
{
    return gsl_ran_ugaussian(rng) + 4 * (v < 100 && v - u <= 4);
}

static void noise_has_no_band_whatever_its_rows_levels(void **state)
{
    (void)state;
    for (size_t n = 20; n <= 160; n *= 2) {
        assert_true(structure_of(uneven_counts, n, n, "--weights").no_band);
        assert_true(structure_of(hubs, n, n, "--weights").no_band);
        assert_true(structure_of(inner_products, n, n, "--weights").no_band);
    }
}

static void ten_vertices_of_clean_counts_are_a_line(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        assert_int_equal(structure_of(fading, 10, seed, "--weights").kind, STRUCTURE_LINE);
    }
}

// The best order misses about 6% of these edges, and holds about 84% of the n heaviest pairs.
static void a_faint_cycle_that_is_found_has_a_band(void **state)
{
    (void)state;
    for (int seed = 9; seed <= 10; seed++) {
        sandbox_enter();
        assert_int_equal(
            shell("planted generate --model gaussian -n 1000 -k 1 --snr 1.5 --seed %d -o w.npy",
                  seed)
                .status,
            0);
        Loaded *file = loaded("w.npy");
        assert_int_equal(file->instance->structure.kind, STRUCTURE_RING);
        loaded_free(file);
    }
}

static void clusters_and_lattices_are_no_lines(void **state)
{
    (void)state;
    const Structure clusters = structure_of(three_clusters, 120, 1, "--weights");
    assert_int_equal(clusters.kind, STRUCTURE_CLUSTERS);
    assert_int_equal(clusters.piece_count, 3);
    const Structure plane = structure_of(lattice, 196, 1, "--weights");
    assert_int_equal(plane.kind, STRUCTURE_NONE);
    assert_false(plane.no_band);
}

static void lines_are_cut_apart_unless_a_shape_is_stated(void **state)
{
    (void)state;
    Loaded *file = drawn(three_lines, 120, 1, "--weights");
    assert_int_equal(file->instance->structure.kind, STRUCTURE_PIECES);
    Run *run = loaded_run(file, RUN_STEPPED);
    for (uint64_t step = 1; !run_has_ended(run); step++) {
        run_seek(run, step, NULL);
        assert_true(*run_move(run)->sentence);
    }
    const Answer *answer = &run_stage(run)->answer;
    const Vertex *due = file->instance->truth.position;
    for (size_t place = 0; place + 1 < answer->n; place++) {
        const size_t u = due[answer->order[place]], v = due[answer->order[place + 1]];
        assert_int_equal(answer->linked[place], piece_of(u) == piece_of(v));
        assert_true(!answer->linked[place] || places_along(u, v) <= 2);
    }
    loaded_free(file);
    assert_int_equal(structure_of(three_lines, 120, 1, "--weights --shape line").piece_count, 1);

    // What --pieces writes is a truth in pieces.
    assert_int_equal(shell("planted solve drawn.csv --pieces pieces.tsv").status, 0);
    const json_t *again = shell_json("planted solve drawn.csv --truth pieces.tsv --json");
    assert_int_equal(json_array_size(json_object_get(again, "pieces")), 3);
    assert_near(json_number_at(again, "missed"), 0, 0);
    assert_near(json_number_at(again, "adjusted_rand_index"), 1, 1e-12);
}

static void outliers_are_set_aside_and_never_sure(void **state)
{
    (void)state;
    const Structure structure = structure_of(line_and_outliers, 120, 1, "--weights");
    assert_int_equal(structure.piece_count, 1);
    assert_in_range(structure.stray_count, 18, 20);
    const json_t *confidence =
        json_object_get(shell_json("planted explain drawn.csv --json"), "confidence");
    size_t sure = 0;
    for (size_t v = 1; v <= 120; v++) {
        char name[8];
        TEXT_FORMAT(name, "%zu", v);
        assert_true(v <= 100 || json_number_at(confidence, name) < 0.95);
        sure += json_number_at(confidence, name) >= 0.95;
    }
    assert_in_range(sure, 80, 100);
}

// The pieces of the line 1 to 8 after some edits, as in "123|45678".
static void assert_edited(const char *changes, const char *expected)
{
    file_write("line.txt", "1\n2\n3\n4\n5\n6\n7\n8\n");
    const json_t *pieces = json_object_get(
        shell_json(
            "planted solve --model gaussian -n 8 -k 1 --shape line --answer line.txt --json %s",
            changes),
        "pieces");
    char text[32] = "";
    for (size_t i = 0; i < json_array_size(pieces); i++) {
        const json_t *piece = json_array_get(pieces, i);
        for (size_t j = 0; j < json_array_size(piece); j++) {
            TEXT_APPEND(text, "%s%s", i && !j ? "|" : "",
                        json_string_value(json_array_get(piece, j)));
        }
    }
    assert_string_equal(text, expected);
}

static void edits_keep_the_pieces(void **state)
{
    (void)state;
    assert_edited("--change 'carry 2 3 6'", "14562378");
    assert_edited("--change 'carry 8 7 1'", "78123456");
    assert_edited("--change 'carry 2 5 3'", "12345678");
    assert_edited("--change 'aside 3 4'", "125678|3|4");
    assert_edited("--change 'aside 1 1' --change 'move 1 8'", "23456781");
    assert_edited("--change 'cut 3' --change 'carry 1 3 8'", "45678|123");
    assert_edited("--change 'cut 3' --change 'carry 1 3 5'", "45123678");
    assert_edited("--change 'cut 3' --change 'move 1 5'", "23|451678");
    assert_edited("--change 'cut 3' --change 'reverse 4 8' --change 'join 3'", "12387654");
    assert_edited("--change 'join 8' --change 'cut 3'", "45678123");
}

static void a_size_past_the_limit_is_refused_before_drawing(void **state)
{
    (void)state;
    assert_refused(shell("planted solve --model gaussian -n 99999 --algo gibbs"), "at most 20000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(noise_has_no_band_whatever_its_rows_levels),
        cmocka_unit_test(ten_vertices_of_clean_counts_are_a_line),
        cmocka_unit_test(a_faint_cycle_that_is_found_has_a_band),
        cmocka_unit_test(clusters_and_lattices_are_no_lines),
        cmocka_unit_test(lines_are_cut_apart_unless_a_shape_is_stated),
        cmocka_unit_test(outliers_are_set_aside_and_never_sure),
        cmocka_unit_test(edits_keep_the_pieces),
        cmocka_unit_test(a_size_past_the_limit_is_refused_before_drawing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
