// Drawn rings against the moments of their laws, and the weights that store them.
#include <gsl/gsl_randist.h>

#include "support/instances.h"

typedef struct Moments {
    double count, missing, mean, variance;
} Moments;

static Moments moments(const Instance *instance, bool planted)
{
    Moments m = {0};
    for (Vertex u = 0; u < instance->ring.n; u++) {
        for (Vertex v = 0; v < u; v++) {
            const float w = weights_at(&instance->observed, u, v);
            const float mirrored = weights_at(&instance->observed, v, u);
            assert_true(w == mirrored || (isnan(w) && isnan(mirrored)));
            if (answer_joins(&instance->truth, instance->ring.k, u, v) == planted) {
                m.missing += isnan(w) != 0;
                m.count += !isnan(w);
                m.mean += isnan(w) ? 0 : w;
                m.variance += isnan(w) ? 0 : w * w;
            }
        }
    }
    m.mean /= m.count;
    m.variance = m.variance / m.count - m.mean * m.mean;
    return m;
}

static void each_model_has_the_means_and_variances_of_its_laws(void **state)
{
    (void)state;
    const double q = 2 * 0.3 * 4 / 599;
    const struct {
        const char *words;
        double mean[2], variance[2], missing;
        bool sparse;
    } cases[] = {
        {"gaussian --mu 3 --nu -1", {-1, 3}, {1, 1}, 0, false},
        {"gaussian --snr 1 --missing 0.3", {0, sqrt(2 * log(600))}, {1, 1}, 0.3, false},
        {"poisson --mu 6 --nu 1", {1, 6}, {1, 6}, 0, false},
        {"poisson --mu 900 --nu 400", {400, 900}, {400, 900}, 0, false},
        {"poisson --mu 2 --nu 0.1", {0.1, 2}, {0.1, 2}, 0, true},
        {"bernoulli -p 0.2 -q 0.6", {0.6, 0.2}, {0.24, 0.16}, 0, false},
        {"bernoulli -p 0.8 -q 0.2 --missing 0.5", {0.2, 0.8}, {0.16, 0.16}, 0.5, true},
        {"smallworld --eps 0.3", {q, 0.7 + q}, {q * (1 - q), (0.7 + q) * (0.3 - q)}, 0, true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded *ring = loaded("--model %s -n 600 -k 4", cases[i].words);
        assert_int_equal(ring->instance->observed.dense == NULL, cases[i].sparse);
        for (int planted = 0; planted < 2; planted++) {
            const Moments m = moments(ring->instance, planted);
            assert_near(m.mean, cases[i].mean[planted],
                        4 * sqrt(cases[i].variance[planted] / m.count));
            assert_near(m.variance / cases[i].variance[planted], 1, 0.15);
            assert_near(m.missing / (m.count + m.missing), cases[i].missing, 0.04);
            assert_true(!planted || m.count + m.missing == 2400);
        }
        loaded_free(ring);
    }
}

static void the_noise_stays_as_the_signal_changes(void **state)
{
    (void)state;
    const char *const pairs[][2] = {{"gaussian --mu 1", "gaussian --mu 2"},
                                    {"poisson --mu 3", "poisson --mu 4"},
                                    {"bernoulli -p 0.5 -q 0.02", "bernoulli -p 0.6 -q 0.03"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Loaded *weak = loaded("--model %s -n 80", pairs[i][0]);
        Loaded *strong = loaded("--model %s -n 80", pairs[i][1]);
        for (Vertex u = 0; u < 80; u++) {
            for (Vertex v = 0; v < u; v++) {
                const float rise = weights_at(&strong->instance->observed, u, v) -
                                   weights_at(&weak->instance->observed, u, v);
                const bool planted = answer_joins(&weak->instance->truth, 3, u, v);
                assert_true(rise >= 0 && (planted || i == 2 || rise == 0));
            }
        }
        loaded_free(weak);
        loaded_free(strong);
    }
}

static void the_score_is_the_log_ratio_of_the_densities(void **state)
{
    (void)state;
    const Likelihood gaussian = likelihood_make(FAMILY_GAUSSIAN, 3, 1, 2);
    assert_near(likelihood_of(&gaussian, 0.5F),
                log(gsl_ran_gaussian_pdf(-2.5, 2) / gsl_ran_gaussian_pdf(-0.5, 2)), 1e-9);
    const Likelihood poisson = likelihood_make(FAMILY_POISSON, 6, 1, 1);
    assert_near(likelihood_of(&poisson, 4),
                log(gsl_ran_poisson_pdf(4, 6) / gsl_ran_poisson_pdf(4, 1)), 1e-9);
    const Likelihood bernoulli = likelihood_make(FAMILY_BERNOULLI, 0.8, 0.1, 1);
    assert_near(likelihood_of(&bernoulli, 1), log(8), 1e-9);
    assert_near(likelihood_of(&bernoulli, 0), log(0.2 / 0.9), 1e-9);
    assert_near(likelihood_of(&bernoulli, NAN), 0, 0);
    const Likelihood certain = ring_small_world(100, 3, 0);
    assert_true(isfinite(certain.slope) && certain.offset < 0 &&
                certain.slope + certain.offset > 0);
}

static void sparse_and_dense_weights_agree_through_any_changes(void **state)
{
    (void)state;
    Rng rng = rng_make(1, STREAM_TRIAL, 0);
    Pool pool = {0};
    Weights dense;
    Weights sparse;
    Edge edges[600];
    require(weights_make_dense(&dense, &pool, 70, NULL));
    for (size_t i = 0; i < COUNT_OF(edges); i++) {
        const Edge edge = edges[i] =
            (Edge){(Vertex)rng_below(&rng, i % 2 ? 70 : 2), (Vertex)rng_below(&rng, 70),
                   (float)rng_below(&rng, 5) - 2};
        const float sum = weights_at(&dense, edge.u, edge.v) + edge.value;
        assert_true(edge.u == edge.v ||
                    weights_set(&dense, &pool, (Edge){edge.u, edge.v, sum}, NULL));
    }
    require(weights_from_edges(&sparse, &pool, 70, edges, COUNT_OF(edges), NULL));
    for (size_t i = 0; i < 100; i++) {
        edges[i] = (Edge){(Vertex)rng_below(&rng, 9), 9 + (Vertex)rng_below(&rng, 9),
                          (float)rng_below(&rng, 3)};
    }
    require(weights_set_all(&dense, &pool, edges, 100, NULL) &&
            weights_set_all(&sparse, &pool, edges, 100, NULL));
    Answer order;
    Weights chosen;
    require(answer_make(&order, &pool, ANSWER_ORDER, 70));
    answer_shuffle(&order, &rng);
    require(weights_select(&sparse, order.order, 60, &pool, &chosen, NULL));
    size_t entries = 0;
    for (Vertex u = 0; u < 70; u++) {
        for (Vertex v = 0; v < 70; v++) {
            assert_true(weights_at(&sparse, u, v) == weights_at(&dense, u, v));
            assert_true(u >= 60 || v >= 60 ||
                        weights_at(&chosen, u, v) ==
                            weights_at(&dense, order.order[u], order.order[v]));
            entries += weights_at(&dense, u, v) != 0;
        }
    }
    assert_int_equal(weights_entries(&sparse), entries);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_model_has_the_means_and_variances_of_its_laws),
        cmocka_unit_test(the_noise_stays_as_the_signal_changes),
        cmocka_unit_test(the_score_is_the_log_ratio_of_the_densities),
        cmocka_unit_test(sparse_and_dense_weights_agree_through_any_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
