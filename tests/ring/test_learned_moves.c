// The moves of the learned search, against the score summed pair by pair.
#include <gsl/gsl_permutation.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "ring/fit/model/curve.h"
#include "ring/fit/model/estimate.h"
#include "ring/fit/search/exchange.h"
#include "ring/fit/search/sampler.h"
#include "support/test.h"

typedef struct Counts {
    Pool pool;
    Affinity affinity;
    Arrangement arrangement;
    Rng rng;
    double score; // before the move that is being checked
    size_t moves;
} Counts;

static double whole_score(const Arrangement *arrangement)
{
    double sum = 0;
    for (size_t p = 0; p < arrangement->n; p++) {
        for (size_t q = p + 1; q < arrangement->n; q++) {
            const Vertex u = arrangement->order[p];
            const Vertex v = arrangement->order[q];
            const size_t lag = places_apart(p, q, arrangement->n, arrangement->shape);
            const double weight = weights_at(&arrangement->affinity->weights, u, v);
            const double biases = (double)arrangement->bias[u] * arrangement->bias[v];
            sum += isnan(weight) ? 0
                                 : weight * arrangement->score.gain[lag] -
                                       biases * arrangement->score.cost[lag];
        }
    }
    return sum;
}

// Decaying counts with uneven rows and missing cells, and the model along their true order.
static void draw(Counts *counts, size_t n, Shape shape, bool dense, double depth)
{
    *counts = (Counts){.rng = rng_make(n, STREAM_TRIAL, shape)};
    const gsl_rng source = rng_as_gsl(&counts->rng);
    Edge *edges = POOL_ARRAY(&counts->pool, n * n, Edge);
    Weights weights;
    Error error;
    require(edges && weights_make_dense(&weights, &counts->pool, n, &error));
    size_t count = 0;
    for (Vertex u = 0; u < n; u++) {
        for (Vertex v = u + 1; v < n; v++) {
            const double mean =
                depth * (1 + u % 3) * (1 + v % 3) / (double)places_apart(u, v, n, shape);
            const float weight =
                rng_below(&counts->rng, 10) ? (float)gsl_ran_poisson(&source, mean) : NAN;
            weights.dense[u * n + v] = weights.dense[v * n + u] = weight;
            edges[count++] = (Edge){u, v, weight};
        }
    }
    require(dense || weights_from_edges(&weights, &counts->pool, n, edges, count, &error));
    require(affinity_adopt(&counts->affinity, &counts->pool, &weights, true));
    require(arrangement_make(&counts->arrangement, &counts->pool, &counts->affinity));
    counts->arrangement.shape = shape;
    require(estimate_model(&counts->arrangement, 3));
}

static void reverse(Arrangement *arrangement, size_t first, size_t last)
{
    for (; first < last; first++, last--) {
        const Vertex v = arrangement->order[first];
        arrangement_put(arrangement, first, arrangement->order[last]);
        arrangement_put(arrangement, last, v);
    }
}

static void check_gain(void *context, StretchMove move)
{
    Counts *counts = context;
    const double score = whole_score(&counts->arrangement);
    assert_near(move.gain, score - counts->score, 0.01);
    counts->score = score;
    counts->moves++;
}

static void each_move_gains_what_it_claims(void **state)
{
    (void)state;
    const size_t sizes[] = {24, 65, 100, 150};
    for (size_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        Counts counts;
        const size_t n = sizes[i / 4];
        draw(&counts, n, i % 2 ? SHAPE_RING : SHAPE_LINE, i % 4 < 2, 3);
        reverse(&counts.arrangement, n / 5, n / 2);
        reverse(&counts.arrangement, n / 3, n - 4);
        counts.score = whole_score(&counts.arrangement);
        require(exchange_stretches(&counts.arrangement, i, check_gain, &counts));
        assert_true(counts.moves > 0);
        reverse(&counts.arrangement, 3, 9);
        double before = whole_score(&counts.arrangement);
        for (size_t pass = 0; pass < 4; pass++) {
            const size_t moves =
                sample_places(&counts.arrangement, (SweepPlan){.sweeps = 1}, &counts.rng);
            const double after = whole_score(&counts.arrangement);
            assert_true(moves ? after > before : after == before);
            before = after;
        }
        pool_free(&counts.pool);
    }
}

// The mean distance between two vertices, which does not depend on the direction of the order.
static void the_sampler_draws_from_the_posterior(void **state)
{
    (void)state;
    enum { N = 6, DRAWS = 40000 };
    for (Shape shape = SHAPE_RING; shape <= SHAPE_LINE; shape++) {
        Counts counts;
        draw(&counts, N, shape, true, 1);
        Arrangement *arrangement = &counts.arrangement;
        arrangement_set_score(arrangement, (double[]){0, 0.4, 0.15}, (double[]){0, 0.8, 0.2}, 2);
        double exact[N] = {0};
        double total = 0;
        gsl_permutation *order = gsl_permutation_calloc(N);
        do {
            for (size_t p = 0; p < N; p++) {
                arrangement_put(arrangement, p, (Vertex)order->data[p]);
            }
            const double chance = exp(whole_score(arrangement));
            total += chance;
            for (size_t v = 1; v < N; v++) {
                exact[v] += chance * (double)places_apart(arrangement->position[0],
                                                          arrangement->position[v], N, shape);
            }
        } while (gsl_permutation_next(order) == GSL_SUCCESS);
        gsl_permutation_free(order);
        double drawn[N] = {0};
        for (size_t i = 0; i < DRAWS; i++) {
            sample_places(arrangement, (SweepPlan){.temperature = 1, .sweeps = 1}, &counts.rng);
            for (size_t v = 1; v < N; v++) {
                drawn[v] += (double)places_apart(arrangement->position[0], arrangement->position[v],
                                                 N, shape);
            }
        }
        for (size_t v = 1; v < N; v++) {
            assert_near(drawn[v] / DRAWS, exact[v] / total, 0.05);
        }
        pool_free(&counts.pool);
    }
}

// For Poisson counts with mean 1 / lag, the log-likelihood ratio of a count is -ln(lag).
static void the_model_of_counts_is_their_likelihood(void **state)
{
    (void)state;
    Counts counts;
    draw(&counts, 300, SHAPE_RING, true, 10);
    const Arrangement *model = &counts.arrangement;
    assert_near(model->score.gain[1] - model->score.gain[32], log(32), 0.6);
    assert_near(model->mean[2] / model->mean[20], 10, 0.5);
    assert_near(model->bias[2] / model->bias[0], 3, 0.5);
    pool_free(&counts.pool);
}

static void isotonic_regression_pools_violators(void **state)
{
    (void)state;
    double values[] = {5, 1, 3, 4, 0};
    curve_make_falling(values, (double[]){1, 2, 1, 1, 1}, 5, NULL);
    const double expected[] = {5, 2.25, 2.25, 2.25, 0};
    for (size_t i = 0; i < 5; i++) {
        assert_near(values[i], expected[i], 1e-12);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_move_gains_what_it_claims),
        cmocka_unit_test(the_sampler_draws_from_the_posterior),
        cmocka_unit_test(the_model_of_counts_is_their_likelihood),
        cmocka_unit_test(isotonic_regression_pools_violators),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
