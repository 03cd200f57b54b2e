// The formulas of both papers, against their definitions, simulation and published values.
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>

#include "ising/model/theory.h"
#include "ring/model/theory.h"
#include "study/theory/theory.h"
#include "support/instances.h"

static RingModel ring(Family family, size_t k, double planted, double other, double missing)
{
    return (RingModel){1000,    k,  SHAPE_RING, likelihood_make(family, planted, other, 1),
                       missing, NAN};
}

static RingTheory gaussian(size_t k, double s)
{
    const RingModel model = ring(FAMILY_GAUSSIAN, k, 1 + sqrt(2 * s * log(1000)), 1, 0);
    return ring_theory(&model);
}

static double density(Family family, double mean, double w)
{
    return family == FAMILY_GAUSSIAN  ? gsl_ran_ugaussian_pdf(w - mean)
           : family == FAMILY_POISSON ? gsl_ran_poisson_pdf((unsigned)w, mean)
                                      : gsl_ran_bernoulli_pdf((unsigned)w, mean);
}

static double draw_score(const RingModel *model, double mean, gsl_rng *rng)
{
    const Family family = model->likelihood.family;
    const double w = family == FAMILY_GAUSSIAN  ? mean + gsl_ran_ugaussian(rng)
                     : family == FAMILY_POISSON ? gsl_ran_poisson(rng, mean)
                                                : gsl_ran_bernoulli(rng, mean);
    return gsl_rng_uniform(rng) < model->missing ? 0 : likelihood_of(&model->likelihood, (float)w);
}

static const struct {
    Family family;
    double planted, other, missing;
} laws[] = {
    {FAMILY_GAUSSIAN, 1.5, 0, 0},    {FAMILY_GAUSSIAN, -1, 1, 0.3},
    {FAMILY_POISSON, 3, 1, 0},       {FAMILY_POISSON, 1, 4, 0.4},
    {FAMILY_POISSON, 75, 62, 0.1},   {FAMILY_BERNOULLI, 0.8, 0.09, 0},
    {FAMILY_BERNOULLI, 0.2, 0.7, 0}, {FAMILY_BERNOULLI, 0.9, 0.1, 0.25},
};

static void divergences_match_their_integrals(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        const Family family = laws[i].family;
        const double step = family == FAMILY_GAUSSIAN ? 0.1 : 1;
        const double f = laws[i].missing;
        double affinity = f;
        double kl = 0;
        for (int j = family == FAMILY_GAUSSIAN ? -200 : 0; j < 200; j++) {
            const double p = (1 - f) * step * density(family, laws[i].planted, j * step);
            const double q = (1 - f) * step * density(family, laws[i].other, j * step);
            affinity += sqrt(p * q);
            kl += p > 1e-100 ? p * log(p / q) : 0;
        }
        const RingModel model = ring(family, 3, laws[i].planted, laws[i].other, f);
        assert_near(ring_theory(&model).alpha, -2 * log(affinity), 1e-9);
        assert_near(ring_theory(&model).kl, kl, 1e-9);
    }
}

static void gaussian_thresholds_lie_where_the_paper_puts_them(void **state)
{
    (void)state;
    assert_near(gaussian(1, 2).exact_margin, 1, 1e-12);
    for (size_t k = 2; k <= 8; k++) {
        assert_near(gaussian(k, 1).exact_margin, 1, 1e-12);
        assert_near(gaussian(k, 1.0 / k).almost_exact_margin, 1, 1e-12);
        assert_near(gaussian(k, 2).lp_margin, 1, 1e-12);
        assert_near(gaussian(k, 1).threshold_margin, 1, 1e-12);
        assert_near(gaussian(k, 0.7).snr, 0.7, 1e-12);
    }
    // The eigenvalues of the band are sin((2k + 1) j pi / n) / sin(j pi / n) - 1.
    const double angle = acos(-1) / 1000;
    const double gap = sin(9 * angle) / sin(angle) - sin(18 * angle) / sin(2 * angle);
    const RingModel model = ring(FAMILY_GAUSSIAN, 4, 3, 0, 0);
    assert_near(ring_spectral_margin(&model), 3 * gap / (2 * sqrt(999)), 1e-12);
}

static void swaps_beat_the_truth_as_often_as_in_simulation(void **state)
{
    (void)state;
    enum { DRAWS = 100000 };
    Rng stream = rng_make(1, STREAM_TRIAL, 0);
    gsl_rng rng = rng_as_gsl(&stream);
    for (size_t i = 0; i < COUNT_OF(laws); i++) {
        const RingModel model =
            ring(laws[i].family, 2, laws[i].planted, laws[i].other, laws[i].missing);
        double wins = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            double gain = 0;
            for (int edge = 0; edge < 2; edge++) {
                gain += draw_score(&model, laws[i].other, &rng);
                gain -= draw_score(&model, laws[i].planted, &rng);
            }
            wins += fabs(gain) < 1e-9 ? 0.5 : gain > 0;
        }
        assert_near(ring_expected_errors(&model) / 1000, wins / DRAWS, 4 * sqrt(wins) / DRAWS);
    }
    const RingModel model = ring(FAMILY_GAUSSIAN, 4, 3.5, 0, 0);
    assert_near(ring_exact_chance(&model), exp(-1000 * gsl_cdf_ugaussian_P(-3.5)), 1e-12);
}

// The share of simulated instances in which no exchange of up to eight edges beat the true cycle.
static void the_chance_for_a_cycle_is_near_simulation(void **state)
{
    (void)state;
    static const double rows[][3] = {
        {50, 1.75, 0.789}, {50, 2, 0.936}, {200, 1.5, 0.095}, {200, 1.75, 0.623}, {200, 2, 0.935}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        RingModel model = ring(FAMILY_GAUSSIAN, 1, sqrt(2 * rows[i][1] * log(rows[i][0])), 0, 0);
        model.n = (size_t)rows[i][0];
        assert_near(ring_exact_chance(&model), rows[i][2], 0.08);
    }
}

static double exact_rate(const char *words, unsigned trials)
{
    unsigned exact = 0;
    for (unsigned seed = 1; seed <= trials; seed++) {
        exact += solved_missed_fraction("%s --seed %u", words, 500 + seed) == 0;
    }
    return (double)exact / trials;
}

static void the_chances_at_this_n_are_near_simulation(void **state)
{
    (void)state;
    static const struct {
        const char *words;
        Goal goal;
    } cases[] = {
        {"--model smallworld -n 24 -k 2 --eps 0.1 --algo greedy", GOAL_GREEDY},
        {"--model smallworld -n 100 -k 4 --eps 0.012 --algo greedy", GOAL_GREEDY},
        {"--model smallworld -n 150 -k 3 --eps 0.005 --missing 0.015 --algo greedy", GOAL_GREEDY},
        {"--model smallworld -n 40 -k 2 --eps 0 --shape line --algo greedy", GOAL_GREEDY},
        {"--model sibm -n 100 -a 6 -b 1 --algo anneal", GOAL_GRAPH},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Loaded *subject = loaded("%s", cases[i].words);
        TheoryModel model;
        assert_true(theory_from_instance(subject->instance, &model, NULL));
        assert_near(theory_chance(&model, cases[i].goal), exact_rate(cases[i].words, 200), 0.12);
        loaded_free(subject);
    }
}

static void small_worlds_have_their_own_conditions(void **state)
{
    (void)state;
    RingModel model = {10000, 4, SHAPE_RING, ring_small_world(10000, 4, 0.01), 0, 0.01};
    RingTheory theory = ring_theory(&model);
    assert_near(theory.greedy_margin, 1, 1e-12);
    assert_near(theory.exact_margin, 1, 0.02);
    assert_near(theory.exact_eps, 0.01, 1e-12);
    assert_near(theory.almost_exact_eps, 0.75, 1e-12);

    model.missing = 0.1;
    assert_near(ring_theory(&model).greedy_margin, -2 * log(0.109) / log(10000), 1e-12);

    model = (RingModel){100, 1, SHAPE_RING, ring_small_world(100, 1, 0), 0, 0};
    theory = ring_theory(&model);
    assert_true(theory.alpha == INFINITY && theory.kl == INFINITY && isnan(theory.greedy_margin));
    assert_near(ring_exact_chance(&model), 1, 0);
}

static void no_signal_gives_no_margin(void **state)
{
    (void)state;
    const RingModel models[] = {ring(FAMILY_POISSON, 2, 0, 0, 0),
                                ring(FAMILY_BERNOULLI, 2, 1, 1, 0),
                                ring(FAMILY_BERNOULLI, 2, 1, 0, 1)};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        const RingTheory theory = ring_theory(&models[i]);
        assert_near(theory.exact_margin + theory.almost_exact_margin +
                        ring_spectral_margin(&models[i]),
                    0, 0);
        assert_near(ring_expected_errors(&models[i]), 500, 1e-9);
    }
}

static void block_model_thresholds_match_the_reference(void **state)
{
    (void)state;
    static const double betas[] = {0.03, 0.05, 0.1};
    static const struct {
        double a, b, beta_star, m_star[3], g[3];
    } rows[] = {
        {16, 4, 0.099107, {7, 3, 1}, {0.657789, 0.449041, -0.007348}},
        {10, 2, 0.161754, {11, 7, 3}, {0.770659, 0.629358, 0.315057}},
        {25, 9, 0.073838, {5, 3, 1}, {0.550321, 0.283737, -0.269553}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (size_t j = 0; j < COUNT_OF(betas); j++) {
            Sibm model = {2000, rows[i].a, rows[i].b, betas[j], 4, (size_t)rows[i].m_star[j]};
            const SibmTheory theory = sibm_theory(&model);
            assert_near(theory.beta_star, rows[i].beta_star, 5e-7);
            assert_near(theory.m_star, rows[i].m_star[j], 0);
            assert_near(theory.g, rows[i].g[j], 5e-7);
            assert_true(theory.sample_margin > 1);
            model.m--;
            assert_true(sibm_theory(&model).sample_margin < 1);
        }
    }
}

static void block_model_limits(void **state)
{
    (void)state;
    const SibmTheory hopeless = sibm_theory(&(Sibm){2000, 6, 4, 0.1, 4, 9});
    assert_true(isnan(hopeless.beta_star) && isnan(hopeless.m_star));
    assert_true(hopeless.graph_margin < 1 && hopeless.sample_margin == 0);
    assert_near(sibm_theory(&(Sibm){2000, 4, 0, 0.1, 4, 1}).beta_star, log(2) / 2, 1e-12);
    assert_near(sibm_theory(&(Sibm){2000, 16, 4, 5, 4, 1}).g, -1, 1e-12);
    assert_near(sibm_theory(&(Sibm){2000, 16, 4, 0.1, 0.2, 1}).phase_margin, 0.5, 1e-12);
    assert_near(sibm_forecast(&(Sibm){2000, 16, 4, 0.005, 0.06, 3}).distance, 1000, 1);
    assert_near(sibm_forecast(&(Sibm){20000000, 500000, 4, 9, 1, 99999}).exact_chance, 1, 1e-9);
}

static void block_model_forecast_matches_measurements(void **state)
{
    (void)state;
    static const struct {
        double beta, exact[3], distance, flips;
    } rows[] = {
        {0.03, {0, 0.003, 0.369}, 49.3, 40.8},
        {0.05, {0, 0.651, 0.952}, 9.78, 9.20},
        {0.08, {0.308, 0.979, 0.997}, 1.18, 1.18},
        {0.10, {0.706, 0.996, 1}, 0.348, 0.341},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        for (size_t j = 0; j < 3; j++) {
            const SibmForecast forecast =
                sibm_forecast(&(Sibm){2000, 16, 4, rows[i].beta, 4, 2 * j + 1});
            assert_near(forecast.flips / rows[i].flips, 1, 0.02);
            assert_near(forecast.distance / rows[i].distance, 1, 0.04);
            assert_near(forecast.exact_chance, rows[i].exact[j], 0.04);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(divergences_match_their_integrals),
        cmocka_unit_test(gaussian_thresholds_lie_where_the_paper_puts_them),
        cmocka_unit_test(swaps_beat_the_truth_as_often_as_in_simulation),
        cmocka_unit_test(the_chance_for_a_cycle_is_near_simulation),
        cmocka_unit_test(the_chances_at_this_n_are_near_simulation),
        cmocka_unit_test(small_worlds_have_their_own_conditions),
        cmocka_unit_test(no_signal_gives_no_margin),
        cmocka_unit_test(block_model_thresholds_match_the_reference),
        cmocka_unit_test(block_model_limits),
        cmocka_unit_test(block_model_forecast_matches_measurements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
