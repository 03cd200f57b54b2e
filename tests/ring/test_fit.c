// Bare files: what the fit estimates, against the model that made them.
#include <gsl/gsl_randist.h>
#include <stdio.h>

#include "support/instances.h"
#include "support/program.h"

static Loaded *bare(const char *model, const char *options)
{
    assert_int_equal(shell("planted generate --model %s -o w.tsv --truth truth.txt", model).status,
                     0);
    return loaded("w.tsv --truth truth.txt %s", options);
}

static double missed_share(Loaded *file)
{
    loaded_run(file, RUN_UNWATCHED);
    return (double)loaded_missed(file) / (double)(file->instance->ring.n * file->instance->ring.k);
}

static void k_the_laws_and_the_shape_are_recovered(void **state)
{
    (void)state;
    const struct {
        const char *model;
        size_t k;
        Family family;
        double planted, other;
        Shape shape;
    } cases[] = {
        {"gaussian -n 300 -k 1 --mu 6", 1, FAMILY_GAUSSIAN, 6, 0, SHAPE_RING},
        {"gaussian -n 300 -k 2 --mu 14 --nu 10", 2, FAMILY_GAUSSIAN, 14, 10, SHAPE_RING},
        {"gaussian -n 300 -k 7 --mu 3 --shape line", 7, FAMILY_GAUSSIAN, 3, 0, SHAPE_LINE},
        {"gaussian -n 200 -k 3 --mu -4 --missing 0.1", 3, FAMILY_GAUSSIAN, -4, 0, SHAPE_RING},
        {"gaussian -n 8 -k 2 --mu 9", 2, FAMILY_GAUSSIAN, 9, 0, SHAPE_RING},
        {"poisson -n 300 -k 3 --mu 7 --nu 1", 3, FAMILY_POISSON, 7, 1, SHAPE_RING},
        {"bernoulli -n 200 -k 5 -p 0.9 -q 0.03", 5, FAMILY_BERNOULLI, 0.9, 0.03, SHAPE_RING},
        {"gaussian -n 300 -k 20 --mu 2.5", 20, FAMILY_GAUSSIAN, 2.5, 0, SHAPE_RING},
        {"smallworld -n 500 -k 4 --eps 0.1", 4, FAMILY_BERNOULLI, 0.9016, 0.0016, SHAPE_RING},
        {"smallworld -n 50 -k 2 --eps 0 --shape line", 2, FAMILY_BERNOULLI, 1, 0, SHAPE_LINE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded *file = bare(cases[i].model, "");
        const RingModel *found = &file->instance->ring;
        const double gap = fabs(cases[i].planted - cases[i].other);
        print_message("# %s: %s\n", cases[i].model, file->instance->fit.summary);
        assert_int_equal(found->k, cases[i].k);
        assert_int_equal(found->shape, cases[i].shape);
        assert_int_equal(found->likelihood.family, cases[i].family);
        assert_near(found->likelihood.planted, cases[i].planted, gap / 12);
        assert_near(found->likelihood.other, cases[i].other, gap / 12);
        assert_false(file->instance->structure.no_band);
        assert_near(missed_share(file), 0, 0.03);
        loaded_free(file);
    }
}

static void what_the_user_states_is_kept(void **state)
{
    (void)state;
    Loaded *file = bare("gaussian -n 100 -k 3 --mu 5", "--model gaussian --mu 4 -k 2 --shape line");
    const RingModel *found = &file->instance->ring;
    assert_true(found->k == 2 && found->shape == SHAPE_LINE && found->likelihood.planted == 4);
    loaded_free(file);
    assert_refused(shell("planted solve w.tsv --model bernoulli"), "weights of 0 and 1");
    assert_refused(shell("planted solve w.tsv -k 50"), "too large for n = 100");
}

typedef double Weigh(size_t u, size_t v, const gsl_rng *source);

static Loaded *shuffled(size_t n, Weigh *weigh, uint64_t seed)
{
    sandbox_enter();
    Rng rng = rng_make(seed, STREAM_TRIAL, 0);
    const gsl_rng source = rng_as_gsl(&rng);
    FILE *file = fopen("made.tsv", "w");
    require(file);
    for (size_t u = 0; u < n; u++) {
        for (size_t v = u + 1; v < n; v++) {
            fprintf(file, "%zu\t%zu\t%g\n", u, v, weigh(u, v, &source));
        }
    }
    fclose(file);
    return loaded("made.tsv --shuffle");
}

static double coverage(size_t v)
{
    return exp(2 * rng_unit(rng_mix(v + 1)) - 1);
}

static double gaussian_noise(size_t u, size_t v, const gsl_rng *source)
{
    return gsl_ran_gaussian(source, 1) + 0.0 * (double)(u + v);
}

static double heavy_noise(size_t u, size_t v, const gsl_rng *source)
{
    return exp(2 * gaussian_noise(u, v, source));
}

static double sparse_noise(size_t u, size_t v, const gsl_rng *source)
{
    return gaussian_noise(u, v, source) > 1.5;
}

static double uneven_noise(size_t u, size_t v, const gsl_rng *source)
{
    return gsl_ran_poisson(source, 20 * coverage(u) * coverage(v));
}

static void noise_of_any_kind_is_called_noise(void **state)
{
    (void)state;
    Weigh *const kinds[] = {gaussian_noise, heavy_noise, sparse_noise, uneven_noise};
    for (size_t i = 0; i < (test_thorough() ? 200 : 8); i++) {
        Loaded *file = shuffled(i % 8 < 4 ? 30 : 160, kinds[i % 4], i);
        if (!file->instance->structure.no_band) {
            fail_msg("trial %zu: %s", i, file->instance->fit.summary);
        }
        loaded_free(file);
    }
}

static double contacts(size_t u, size_t v, const gsl_rng *source)
{
    return gsl_ran_poisson(source, 600 * coverage(u) * coverage(v) / (double)(v - u));
}

static double zeroed_contacts(size_t u, size_t v, const gsl_rng *source)
{
    return v == u + 1 ? 0 : 4 * contacts(u, v, source);
}

static double slow_fade(size_t u, size_t v, const gsl_rng *source)
{
    return 10 * exp(-(double)(v - u) / 25) + gsl_ran_gaussian(source, 0.3);
}

static double closeness(size_t u, size_t v, const gsl_rng *source)
{
    (void)source;
    return 150 - (double)(v - u);
}

static double correlation(size_t u, size_t v, const gsl_rng *source)
{
    return cos(M_PI * (double)(v - u) / 150) + gsl_ran_gaussian(source, 0.01);
}

static double one_wild_value(size_t u, size_t v, const gsl_rng *source)
{
    return u == 9 && v == 10 ? 1e12 : gsl_ran_gaussian(source, 1) + (v - u <= 3 ? 5 : 0);
}

static double uneven_flat_band(size_t u, size_t v, const gsl_rng *source)
{
    return gsl_ran_poisson(source, coverage(u) * coverage(v) * (v - u <= 5 ? 100 : 10));
}

static void data_outside_the_papers_model_is_put_in_order(void **state)
{
    (void)state;
    Weigh *const kinds[] = {contacts,    zeroed_contacts, slow_fade,       closeness,
                            correlation, one_wild_value,  uneven_flat_band};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        Loaded *file = shuffled(150, kinds[i], 1);
        const Fit *fit = &file->instance->fit;
        print_message("# %s\n", fit->summary);
        assert_int_equal(fit->holes > 0, kinds[i] == zeroed_contacts);
        assert_int_equal(fit->scoring.band.shape, SHAPE_LINE);
        assert_int_equal(fit->scoring.band.k, kinds[i] == uneven_flat_band ? 5 : 3);
        assert_near(missed_share(file), 0, 0.03);
        loaded_free(file);
    }
}

static void points_on_a_line_are_not_folded_into_a_ring(void **state)
{
    (void)state;
    for (size_t n = 5; n < 200; n += n / 2) {
        sandbox_enter();
        FILE *file = fopen("points.csv", "w");
        require(file);
        for (size_t i = 0; i < n * n; i++) {
            const size_t u = i / n;
            const size_t v = i % n;
            const double gap = (double)u + rng_unit(rng_mix(u)) - (double)v - rng_unit(rng_mix(v));
            fprintf(file, "%.9g%c", n % 2 ? gap * gap : fabs(gap), v + 1 < n ? ',' : '\n');
        }
        fclose(file);
        Loaded *points = loaded("points.csv --distance --shuffle");
        assert_int_equal(points->instance->ring.shape, SHAPE_LINE);
        assert_false(points->instance->structure.no_band);
        assert_near(missed_share(points), 0, 0);
        loaded_free(points);
    }
    file_write("path.txt", "1 2\n2 3\n3 4\n4 5\n5 6\n");
    assert_string_equal(json_text_at(shell_json("planted solve path.txt --json"), "shape"), "line");
}

// Points spread evenly over an 8 x 1 rectangle, or over a ring of the same width and area.
static Loaded *scattered(size_t n, Shape shape, uint64_t seed)
{
    sandbox_enter();
    FILE *file = fopen("points.csv", "w");
    require(file);
    for (size_t i = 0; i < n * n; i++) {
        double x[2];
        double y[2];
        for (size_t end = 0; end < 2; end++) {
            Rng rng = rng_make(seed, STREAM_TRIAL, end ? i / n : i % n);
            const double along = rng_uniform(&rng);
            const double across = rng_uniform(&rng);
            const double radius = 4 / M_PI - 0.5 + across;
            x[end] = shape == SHAPE_RING ? radius * cos(2 * M_PI * along) : 8 * along;
            y[end] = shape == SHAPE_RING ? radius * sin(2 * M_PI * along) : across;
        }
        fprintf(file, "%.6g%c", hypot(x[0] - x[1], y[0] - y[1]), (i + 1) % n ? ',' : '\n');
    }
    fclose(file);
    return loaded("points.csv --distance");
}

static void a_strip_is_a_line_unless_it_is_bent_into_a_ring(void **state)
{
    (void)state;
    // In these strips the tour out and back predicts the cells nearly as well as the line does.
    const uint64_t seeds[] = {17, 21, 31, 35};
    for (size_t i = 0; i < 2 * COUNT_OF(seeds); i++) {
        const Shape shape = i % 2 ? SHAPE_LINE : SHAPE_RING;
        Loaded *points = scattered(200, shape, seeds[i / 2]);
        assert_int_equal(points->instance->ring.shape, shape);
        loaded_free(points);
    }
}

static void a_yeast_chromosome_is_reassembled(void **state)
{
    (void)state;
    sandbox_enter();
    for (int seed = 1; seed <= 3; seed++) {
        assert_near(
            solved_missed_fraction("docs/examples/yeast_chrIV.bg2 --shuffle --seed %d", seed), 0,
            0.003);
    }
    shell("awk -F'\\t' 'NR == 1 || $5 - $2 > 10000' docs/examples/yeast_chrIV.bg2 > zeroed.bg2");
    assert_near(solved_missed_fraction("zeroed.bg2 --shuffle"), 0, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(k_the_laws_and_the_shape_are_recovered),
        cmocka_unit_test(what_the_user_states_is_kept),
        cmocka_unit_test(noise_of_any_kind_is_called_noise),
        cmocka_unit_test(data_outside_the_papers_model_is_put_in_order),
        cmocka_unit_test(points_on_a_line_are_not_folded_into_a_ring),
        cmocka_unit_test(a_strip_is_a_line_unless_it_is_bent_into_a_ring),
        cmocka_unit_test(a_yeast_chromosome_is_reassembled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
