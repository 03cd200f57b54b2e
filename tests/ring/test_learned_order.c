// The order that the fit finds in matrices of many kinds, which are made in their true order.
#include <gsl/gsl_randist.h>
#include <omp.h>
#include <string.h>

#include "base/limits.h"
#include "ring/fit/fit.h"
#include "support/program.h"

enum { N = 120, FEATURES = 20 };

typedef struct Matrix {
    Pool pool;
    Weights weights;
    Fit fit;
} Matrix;

typedef double Weigh(size_t u, size_t v, const gsl_rng *source);

static double round_lag(size_t u, size_t v)
{
    return (double)places_apart(u, v, N, SHAPE_RING);
}

static double wide_slope(size_t u, size_t v, const gsl_rng *source)
{
    return -(double)(v - u) / N + gsl_ran_gaussian(source, 0.2);
}

static double sparse_counts(size_t u, size_t v, const gsl_rng *source)
{
    return gsl_ran_poisson(source, 3.0 * (double)((1 + u % 3) * (1 + v % 3)) / (double)(2 + v - u));
}

static double counts_with_a_heavy_row(size_t u, size_t v, const gsl_rng *source)
{
    return sparse_counts(u, v, source) * (u == 40 || v == 40 ? 100 : 1);
}

static double signed_with_a_heavy_row(size_t u, size_t v, const gsl_rng *source)
{
    return (4 * exp(-round_lag(u, v) / 5) + gsl_ran_gaussian(source, 1)) * (u == 40 ? 100 : 1) *
           (v == 40 ? 100 : 1);
}

static double heavy_tails(size_t u, size_t v, const gsl_rng *source)
{
    return (round_lag(u, v) <= 5 ? 10 : 0) + gsl_ran_cauchy(source, 1);
}

static double with_missing_cells(size_t u, size_t v, const gsl_rng *source)
{
    return gsl_rng_uniform(source) < 0.3
               ? NAN
               : 4 * exp(-round_lag(u, v) / 8) + gsl_ran_gaussian(source, 1);
}

static double large_and_small_classes(size_t u, size_t v, const gsl_rng *source)
{
    const double sizes = (double)((1 + u * 7 % 10) * (1 + v * 7 % 10));
    return gsl_ran_poisson(source, 500 * sizes * (1 + exp(-(double)(v - u) / 10)));
}

static double random_walk(size_t u, size_t v, const gsl_rng *source)
{
    (void)source;
    double squares = 0;
    for (size_t feature = 0; feature < FEATURES; feature++) {
        double gap = 0;
        for (size_t step = u; step < v; step++) {
            gap += rng_unit(rng_mix(1 + step * FEATURES + feature)) - 0.5;
        }
        squares += gap * gap;
    }
    return -sqrt(squares);
}

// A year, in which spring is much more like autumn than like summer.
static double narrow_ellipse(size_t u, size_t v, const gsl_rng *source)
{
    (void)source;
    const double a = 2 * M_PI * (double)u / N;
    const double b = 2 * M_PI * (double)v / N;
    return -hypot(cos(a) - cos(b), 0.3 * (sin(a) - sin(b)));
}

static void make(Matrix *matrix, size_t n, Weigh *weigh, uint64_t seed)
{
    *matrix = (Matrix){0};
    Error error;
    Rng rng = rng_make(seed, STREAM_TRIAL, 0);
    const gsl_rng source = rng_as_gsl(&rng);
    require(weights_make_dense(&matrix->weights, &matrix->pool, n, &error));
    for (size_t u = 0; u < n; u++) {
        for (size_t v = u + 1; v < n; v++) {
            matrix->weights.dense[u * n + v] = (float)weigh(u, v, &source);
        }
    }
    weights_mirror(&matrix->weights);
}

static void fit(Matrix *matrix, FitHints hints)
{
    Error error;
    require(fit_ring(&matrix->weights, &hints, &matrix->pool, &matrix->fit, NULL, &error));
}

// The mean distance in the answer between vertices that are truly `lag` apart, less the lag.
static double distortion(const Fit *fit, size_t lag)
{
    const Answer *order = &fit->order;
    double sum = 0;
    for (size_t v = 0; v + lag < order->n; v++) {
        const size_t apart = places_apart(order->position[v], order->position[v + lag], order->n,
                                          fit->scoring.band.shape);
        sum += fabs((double)apart - (double)lag);
    }
    return sum / (double)(order->n - lag);
}

static void the_order_is_right_at_fine_and_coarse_scales(void **state)
{
    (void)state;
    const struct {
        Weigh *weigh;
        Shape shape;
        double most;
    } cases[] = {
        {wide_slope, SHAPE_LINE, 4},
        {sparse_counts, SHAPE_LINE, 1.5},
        {counts_with_a_heavy_row, SHAPE_LINE, 1.5},
        {signed_with_a_heavy_row, SHAPE_RING, 1.5},
        {heavy_tails, SHAPE_RING, 1},
        {with_missing_cells, SHAPE_RING, 2},
        {large_and_small_classes, SHAPE_LINE, 1},
        {random_walk, SHAPE_LINE, 0},
        {narrow_ellipse, SHAPE_RING, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases) * (test_thorough() ? 10 : 1); i++) {
        Matrix matrix;
        make(&matrix, N, cases[i % COUNT_OF(cases)].weigh, i);
        fit(&matrix, (FitHints){.seed = i});
        print_message("# %zu: %s\n", i, matrix.fit.summary);
        assert_int_equal(matrix.fit.scoring.band.shape, cases[i % COUNT_OF(cases)].shape);
        assert_near(distortion(&matrix.fit, 1), 0, cases[i % COUNT_OF(cases)].most);
        assert_near(distortion(&matrix.fit, N / 3), 0, 2 * cases[i % COUNT_OF(cases)].most);
        pool_free(&matrix.pool);
    }
}

static void a_large_sparse_graph_is_put_in_order(void **state)
{
    (void)state;
    enum { MANY = 3000, EDGES = 12 * MANY };
    Matrix matrix = {0};
    Error error;
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    Edge *edges = POOL_ARRAY(&matrix.pool, EDGES, Edge);
    require(edges);
    for (size_t i = 0; i < EDGES; i++) {
        const size_t u = rng_below(&rng, MANY);
        const size_t v = u + (size_t)pow(MANY, rng_uniform(&rng));
        edges[i] = (Edge){(Vertex)u, (Vertex)(v < MANY ? v : u), 1};
    }
    require(weights_from_edges(&matrix.weights, &matrix.pool, MANY, edges, EDGES, &error));
    fit(&matrix, (FitHints){.seed = 1});
    assert_near(distortion(&matrix.fit, 1), 0, 8);
    assert_near(distortion(&matrix.fit, MANY / 3), 0, 20);
    pool_free(&matrix.pool);
}

static void a_good_start_is_kept_and_threads_change_nothing(void **state)
{
    (void)state;
    Matrix matrix;
    Answer truth;
    make(&matrix, N, sparse_counts, 1);
    require(answer_make(&truth, &matrix.pool, ANSWER_ORDER, N));
    const Vertex *orders[2];
    for (int threads = 1; threads <= 2; threads++) {
        omp_set_num_threads(threads);
        fit(&matrix, (FitHints){.start = &truth});
        orders[threads - 1] = matrix.fit.order.order;
    }
    assert_memory_equal(orders[0], orders[1], N * sizeof(Vertex));
    assert_near(distortion(&matrix.fit, 1), 0, 1);
    assert_non_null(strstr(matrix.fit.learning.steps[0].sentence, "given"));
    pool_free(&matrix.pool);
}

static double path(size_t u, size_t v, const gsl_rng *source)
{
    (void)source;
    return v == u + 1;
}

static void short_paths_are_found_with_any_seed(void **state)
{
    (void)state;
    for (size_t i = 0; i < 24; i++) {
        Matrix matrix;
        make(&matrix, 6 + i, path, i);
        fit(&matrix, (FitHints){.seed = i});
        assert_int_equal(matrix.fit.scoring.band.shape, SHAPE_LINE);
        assert_near(distortion(&matrix.fit, 1), 0, 0);
        pool_free(&matrix.pool);
    }
}

static double odd_value(size_t u, size_t v, const gsl_rng *source)
{
    static const double values[] = {0, 0, 0, 1, 1, 2, -1, 0.5, 1e30, -1e30, 1e-30, NAN};
    const size_t kinds = 2 + rng_mix(u / 4) % (COUNT_OF(values) - 1);
    return u == 0 && v % 2 ? NAN : values[gsl_rng_uniform_int(source, kinds)];
}

static void any_small_matrix_gives_an_order(void **state)
{
    (void)state;
    for (size_t i = 0; i < (test_thorough() ? 2000 : 60); i++) {
        Matrix matrix;
        const size_t n = 1 + i % 20;
        make(&matrix, n, odd_value, i);
        fit(&matrix, (FitHints){.seed = i, .effort = 0.1});
        for (size_t v = 0; v < n; v++) {
            assert_int_equal(matrix.fit.order.order[matrix.fit.order.position[v]], v);
        }
        assert_true(isfinite(score_answer(&matrix.fit.scoring, &matrix.fit.order)));
        pool_free(&matrix.pool);
    }
}

static void ratios_are_scored_as_they_are(void **state)
{
    (void)state;
    sandbox_enter();
    file_write("llr.txt", "0 2 -1 -1 -1 3\n2 0 5 -1 -1 -1\n-1 5 0 2 -1 -1\n"
                          "-1 -1 2 0 4 -1\n-1 -1 -1 4 0 2\n3 -1 -1 -1 2 0\n");
    assert_near(json_number_at(shell_json("planted solve llr.txt --llr --json"), "score"), 18,
                1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_is_right_at_fine_and_coarse_scales),
        cmocka_unit_test(a_large_sparse_graph_is_put_in_order),
        cmocka_unit_test(a_good_start_is_kept_and_threads_change_nothing),
        cmocka_unit_test(short_paths_are_found_with_any_seed),
        cmocka_unit_test(any_small_matrix_gives_an_order),
        cmocka_unit_test(ratios_are_scored_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
