#include <gsl/gsl_randist.h>

#include "ring/common/estimators.h"
#include "ring/gibbs/order_moves.h"
#include "support/ring_case.h"
#include "support/test.h"

enum { N = 7, ORDERS = 5040 };

typedef struct Law {
    Vertex orders[ORDERS][N];
    double chance[ORDERS];
    double edge_chance[N][N];
} Law;

static Law law;

static size_t rank_of(const Vertex *order)
{
    size_t rank = 0;
    for (size_t i = 0; i < N; i++) {
        rank *= N - i;
        for (size_t j = i + 1; j < N; j++) {
            rank += order[j] < order[i];
        }
    }
    return rank;
}

static void enumerate(RingCase *ring, double beta)
{
    const Scoring *scoring = &ring->problem.scoring;
    Vertex order[N] = {0, 1, 2, 3, 4, 5, 6};
    Answer answer;
    answer_clone(&answer, &ring->pool, &ring->truth);
    double total = 0;
    memset(&law, 0, sizeof law);
    for (size_t i = 0; i < ORDERS; i++, next_order(order, N)) {
        memcpy(law.orders[i], order, sizeof order);
        answer_set_order(&answer, order);
        total += law.chance[i] = exp(beta * score_answer(scoring, &answer));
    }
    for (size_t i = 0; i < ORDERS; i++) {
        law.chance[i] /= total;
        answer_set_order(&answer, law.orders[i]);
        for (Vertex pair = 0; pair < N * N; pair++) {
            const Vertex u = pair / N, v = pair % N;
            law.edge_chance[u][v] +=
                u != v && answer_joins(&answer, scoring->band.k, u, v) ? law.chance[i] : 0;
        }
    }
}

// Pearson's statistic in standard deviations from its mean, with the rare orders pooled.
static double surprise(const double *counts, double draws)
{
    double statistic = 0, cells = 0, rare_count = 0, rare_expected = 0;
    for (size_t i = 0; i < ORDERS; i++) {
        const double expected = draws * law.chance[i];
        if (expected >= 5) {
            statistic += pow(counts[i] - expected, 2) / expected;
            cells++;
        } else {
            rare_count += counts[i];
            rare_expected += expected;
        }
    }
    statistic += rare_expected > 0 ? pow(rare_count - rare_expected, 2) / rare_expected : 0;
    return (statistic - cells) / sqrt(2 * cells);
}

static RingCase *draw_case(size_t variety)
{
    RingCase *ring =
        ring_case_draw(varied_ring(N, 1 + variety / 2 % 2, variety % 2, variety), variety);
    if (variety % 3 == 0) {
        ring_case_taper(ring);
    }
    return ring;
}

// Independent draws from the exact law must still follow it after a few moves of any one kind.
static void each_kind_of_move_keeps_the_law(void **state)
{
    (void)state;
    const size_t draws = test_thorough() ? 1000000 : 40000;
    for (size_t trial = 0; trial < 12; trial++) {
        RingCase *ring = draw_case(trial / 3);
        enumerate(ring, 1.5);
        OrderSampler sampler;
        order_sampler_make(&sampler, &ring->problem, &ring->truth, &ring->pool, &ring->pool);
        gsl_ran_discrete_t *table = gsl_ran_discrete_preproc(ORDERS, law.chance);
        gsl_rng source = rng_as_gsl(&sampler.rng);
        double counts[ORDERS] = {0};
        size_t made = 0;
        for (size_t i = 0; i < draws; i++) {
            answer_set_order(&ring->truth, law.orders[gsl_ran_discrete(&source, table)]);
            order_sampler_adopt(&sampler);
            for (size_t move = 0; move < 6; move++) {
                made += order_sampler_move(&sampler, trial % 3, 1.5).made;
            }
            counts[rank_of(ring->truth.order)]++;
        }
        assert_true(made > draws / 3);
        assert_true(fabs(surprise(counts, (double)draws)) < 4);
        gsl_ran_discrete_free(table);
        ring_case_free(ring);
    }
}

// The chain starts at another beta, which is changed while it runs.
static void the_chain_matches_enumeration(void **state)
{
    (void)state;
    const size_t draws = test_thorough() ? 500000 : 20000;
    const size_t spacing = 8 * N;
    for (size_t variety = 0; variety < 4; variety++) {
        RingCase *ring = draw_case(variety);
        enumerate(ring, 1);
        ring->problem.beta = 0.2;
        ring->problem.tuning.start = &ring->truth;
        ring->problem.tuning.sweeps = (draws + 1) * spacing / N;
        const Intervention change = {INTERVENE_BETA, 10, NO_VERTEX, 1};
        ring->timeline = timeline_open(&order_gibbs_algorithm, &ring->problem, false,
                                       (Interventions){&change, 1}, NULL, NULL);
        const Stage *stage = timeline_stage(ring->timeline);
        double counts[ORDERS] = {0};
        for (size_t i = 0; i < draws; i++) {
            timeline_seek(ring->timeline, (i + 2) * spacing, NULL);
            counts[rank_of(stage->answer.order)]++;
        }
        double worst = 0;
        for (Vertex pair = 0; pair < N * N; pair++) {
            worst = fmax(worst,
                         fabs(stage->confidence.dense[pair] - law.edge_chance[pair / N][pair % N]));
        }
        print_message("chi-square %+.2f deviations, edge frequencies within %.4f\n",
                      surprise(counts, (double)draws), worst);
        assert_int_equal(stage->status, RUN_DONE);
        assert_true(fabs(surprise(counts, (double)draws)) < 4);
        assert_true(worst < 0.01);
        ring_case_free(ring);
    }
}

// Large enough that most openings are carried over from move to move, not worked out again.
static void every_move_knows_its_gain(void **state)
{
    (void)state;
    for (size_t variety = 0; variety < 28; variety++) {
        const size_t k = 1 + variety % 4;
        const size_t n = variety % 5 == 0 ? 2 * k + 1 : 50;
        RingCase *ring = ring_case_draw(varied_ring(n, k, variety / 4 % 2, variety), variety);
        if (variety % 3 == 0) {
            ring_case_taper(ring);
        }
        OrderSampler sampler;
        order_sampler_make(&sampler, &ring->problem, &ring->truth, &ring->pool, &ring->pool);
        order_sampler_adopt(&sampler);
        double score = score_answer(&ring->problem.scoring, &ring->truth);
        for (size_t i = 0; i < 1500; i++) {
            const OrderMove move = order_sampler_move(&sampler, i % 3, 0.2);
            const double now = score_answer(&ring->problem.scoring, &ring->truth);
            assert_true(fabs(now - score - (move.made ? move.gain : 0)) < 1e-3);
            score = now;
        }
        ring_case_free(ring);
    }
}

static void it_starts_where_it_is_told(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(gaussian_ring(200, 2, SHAPE_RING, 8), 1);
    ring->problem.tuning.start = &ring->truth;
    ring->problem.tuning.sweeps = 1;
    assert_int_equal(ring_case_solve(ring, &order_gibbs_algorithm, false)->moves, 200);
    assert_int_equal(ring_case_missed(ring), 0);
    ring_case_free(ring);
}

static void its_answer_is_useful_by_default(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(gaussian_ring(300, 3, SHAPE_RING, 3.2), 1);
    ring->problem.tuning.sweeps = 40;
    ring_case_solve(ring, &order_gibbs_algorithm, false);
    assert_true(ring_case_missed(ring) < 18);
    ring_case_free(ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_move_keeps_the_law),
        cmocka_unit_test(the_chain_matches_enumeration),
        cmocka_unit_test(every_move_knows_its_gain),
        cmocka_unit_test(it_starts_where_it_is_told),
        cmocka_unit_test(its_answer_is_useful_by_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
