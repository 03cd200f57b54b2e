#include "ring/greedy/greedy.h"
#include "ring/greedy/rules.h"
#include "support/bands.h"
#include "support/test.h"

enum { N = 40, K = 3, PLACE = 15, STEP = PLACE + 2 - 2 * K, ANCHOR = PLACE - K, WITNESS };

// Checks the move that fills PLACE, then how the run ends.
static void expect_move(RingCase *ring, GreedyRule rule, size_t candidates, const char *words,
                        RunStatus end)
{
    planted_run(ring, STEP, (Interventions){0});
    const Move *move = timeline_move(ring->timeline);
    assert_int_equal(move->rule, rule);
    assert_int_equal(move->anchor, ring->truth.order[ANCHOR]);
    assert_int_equal(move->subject, end == RUN_DONE ? ring->truth.order[PLACE] : NO_VERTEX);
    assert_int_equal(move->candidate_count, candidates);
    assert_contains(move->sentence, words);
    const Stage *stage = planted_solve(ring);
    assert_int_equal(stage->status, end);
    assert_int_equal(stage->moves, end == RUN_DONE ? N - 2 * K + 1 : STEP);
    assert_int_equal(planted_is_exact(ring, &stage->answer), end == RUN_DONE);
    ring_case_free(ring);
}

static void expect_early_stop(RingCase *ring, uint64_t step, const char *words)
{
    const Stage *stage = planted_solve(ring);
    assert_int_equal(stage->status, RUN_STOPPED);
    assert_int_equal(stage->moves, step);
    assert_contains(stage->reason, words);
    ring_case_free(ring);
}

static void each_case_places_the_right_vertex(void **state)
{
    (void)state;
    expect_move(planted_clean(N, K, SHAPE_RING), GREEDY_ONE, 1, "just one", RUN_DONE);
    RingCase *ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, 30);
    expect_move(ring, GREEDY_SEVERAL, 2, "has 2 unplaced neighbours, and only", RUN_DONE);
    ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, PLACE);
    expect_move(ring, GREEDY_NONE, 2, "no unplaced neighbour", RUN_DONE);
}

static void each_case_stops_when_none_or_two_pass(void **state)
{
    (void)state;
    RingCase *ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, PLACE + 1);
    expect_move(ring, GREEDY_SEVERAL, 2, "both of them are joined", RUN_STOPPED);
    ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, 30);
    planted_toggle(ring, WITNESS, PLACE);
    expect_move(ring, GREEDY_SEVERAL, 2, "none of them is joined", RUN_STOPPED);
    ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, PLACE);
    planted_toggle(ring, PLACE, 30);
    expect_move(ring, GREEDY_NONE, 2, "none has exactly 3", RUN_STOPPED);
    ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, PLACE);
    planted_toggle(ring, PLACE + 1, PLACE + 2 + 1);
    planted_toggle(ring, PLACE + 1, PLACE + 2);
    planted_toggle(ring, PLACE + 1, 30);
    expect_move(ring, GREEDY_NONE, 2, "2 of them have exactly 3", RUN_STOPPED);
}

static void step_one_stops_on_each_fault(void **state)
{
    (void)state;
    RingCase *ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, K, 30);
    expect_early_stop(ring, 1, "has 7 neighbours");
    ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, 0, 6);
    expect_early_stop(ring, 2, "but 0 are");
    ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, 1, 5);
    expect_early_stop(ring, 2, "no free place");
    // These keep every neighbour's count of edges, and its edges to the ends.
    ring = planted_clean(N, 4, SHAPE_RING);
    planted_toggle(ring, 1, 2);
    planted_toggle(ring, 6, 7);
    planted_toggle(ring, 1, 6);
    planted_toggle(ring, 2, 7);
    expect_early_stop(ring, 2, "the only order");
}

static void forcing_gets_past_a_stop(void **state)
{
    (void)state;
    RingCase *ring = planted_clean(N, K, SHAPE_RING);
    planted_toggle(ring, ANCHOR, PLACE + 1);
    const Intervention choose = {INTERVENE_CHOOSE, STEP - 1, ring->truth.order[PLACE], 0};
    assert_true(planted_is_exact(ring, &planted_run(ring, N, (Interventions){&choose, 1})->answer));
    ring_case_free(ring);

    for (uint64_t after = 0; after < 2; after++) {
        ring = planted_clean(N, K, SHAPE_RING);
        planted_toggle(ring, after ? 0 : K, after ? 2 * K : 12);
        assert_int_equal(planted_solve(ring)->moves, after + 1);
        const Intervention restart = {INTERVENE_CHOOSE, after, ring->truth.order[25], 0};
        const Stage *stage = planted_run(ring, N, (Interventions){&restart, 1});
        assert_int_equal(stage->answer.order[K], restart.vertex);
        assert_true(planted_is_exact(ring, &stage->answer));
        ring_case_free(ring);
    }
}

static void clean_rings_of_every_size_are_recovered(void **state)
{
    (void)state;
    for (size_t k = 2; k <= 9; k++) {
        for (size_t n = 3 * k; n <= 3 * k + 4; n++) {
            RingCase *ring = ring_case_draw(small_world_ring(n, k, SHAPE_RING, 0), n);
            assert_int_equal(greedy_algorithm.accepts(&ring->problem, NULL), n > 3 * k);
            assert_true(n == 3 * k || planted_is_exact(ring, &planted_solve(ring)->answer));
            ring_case_free(ring);
        }
    }
}

static void weights_are_cut_to_the_best_pairs(void **state)
{
    (void)state;
    for (int sign = -1; sign <= 1; sign += 2) {
        RingCase *ring = ring_case_draw(gaussian_ring(60, K, SHAPE_RING, sign * 9), 1);
        const Stage *stage = planted_solve(ring);
        assert_true(planted_is_exact(ring, &stage->answer));
        assert_non_null(strstr(stage->reason, "kn best pairs"));
        ring_case_free(ring);
    }
    RingCase *ring = ring_case_draw(poisson_ring(80, K, SHAPE_RING, 3, 1), 1);
    BestPairs graph;
    assert_true(best_pairs_find(&graph, &ring->pool, &ring->problem.scoring, 1, NULL, NULL));
    assert_int_equal(weights_entries(&graph.edges), 2 * K * 80);
    float lightest_kept = INFINITY, heaviest_left = 0;
    for (Vertex i = 0; i < 80 * 80; i++) {
        const float weight = weights_at(&ring->weights, i / 80, i % 80);
        const bool kept = best_pairs_join(&graph, i / 80, i % 80);
        lightest_kept = kept ? fminf(lightest_kept, weight) : lightest_kept;
        heaviest_left = kept ? heaviest_left : fmaxf(heaviest_left, weight);
    }
    assert_true(lightest_kept >= heaviest_left);
    ring_case_free(ring);
}

// The reference counts come from an independent implementation, on 200 instances each.
static void success_rates_match_the_reference(void **state)
{
    (void)state;
    static const struct {
        size_t n, k;
        double eps, exact;
    } rows[] = {{1000, 4, 0.002, 172},
                {1000, 2, 0.002, 183},
                {1000, 4, 0.01, 24},
                {60, 3, 0.02, 102},
                {30, 4, 0.2, 0}};
    const unsigned trials = test_thorough() ? 4000 : 200;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const Likelihood likelihood = ring_small_world(rows[i].n, rows[i].k, rows[i].eps);
        double exact = 0;
        for (unsigned seed = 1; seed <= trials; seed++) {
            RingCase *ring = ring_case_draw(
                (RingModel){rows[i].n, rows[i].k, SHAPE_RING, likelihood, 0, NAN}, seed);
            exact += planted_is_exact(ring, &planted_solve(ring)->answer);
            ring_case_free(ring);
        }
        const double pooled = (exact + rows[i].exact) / (trials + 200);
        print_message("n=%zu k=%zu eps=%g: %.1f of 200\n", rows[i].n, rows[i].k, rows[i].eps,
                      200 * exact / trials);
        assert_true(fabs(exact / trials - rows[i].exact / 200) <=
                    3 * sqrt(pooled * (1 - pooled) * (1.0 / trials + 1.0 / 200)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_case_places_the_right_vertex),
        cmocka_unit_test(each_case_stops_when_none_or_two_pass),
        cmocka_unit_test(step_one_stops_on_each_fault),
        cmocka_unit_test(forcing_gets_past_a_stop),
        cmocka_unit_test(clean_rings_of_every_size_are_recovered),
        cmocka_unit_test(weights_are_cut_to_the_best_pairs),
        cmocka_unit_test(success_rates_match_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
