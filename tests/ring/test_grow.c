// The solver as a whole: its answers, on usual and unusual input.
#include <omp.h>

#include "graph/difference.h"
#include "ring/grow/grow.h"
#include "support/ring_case.h"
#include "support/test.h"

static double mu_for(double snr, size_t n)
{
    return sqrt(2 * snr * log((double)n));
}

static void assert_whole(const Answer *answer, Shape shape)
{
    for (size_t place = 0; place < answer->n; place++) {
        require(answer->order[place] < answer->n);
        assert_int_equal(answer->position[answer->order[place]], place);
        const bool closes = shape == SHAPE_RING && answer->n > 2;
        assert_int_equal(answer->linked[place], place + 1 < answer->n || closes);
    }
}

static const Answer *solve(RingCase *ring)
{
    const Stage *stage = ring_case_solve(ring, &grow_algorithm, false);
    assert_int_equal(stage->status, RUN_DONE);
    assert_whole(&stage->answer, ring->problem.scoring.band.shape);
    return &stage->answer;
}

static double percent_missed(RingModel model, uint64_t first_seed, size_t seeds, double effort)
{
    size_t missed = 0;
    for (size_t i = 0; i < seeds; i++) {
        RingCase *ring = ring_case_draw(model, first_seed + i);
        ring->problem.tuning.effort = effort;
        solve(ring);
        missed += ring_case_missed(ring);
        ring_case_free(ring);
    }
    return 100.0 * (double)missed / (double)(seeds * model.n * model.k);
}

static double best_possible(RingCase *ring)
{
    Answer trial;
    require(answer_make(&trial, &ring->pool, ANSWER_ORDER, ring->weights.n));
    answer_link_all(&trial, ring->problem.scoring.band.shape);
    double best = -INFINITY;
    do {
        best = fmax(best, score_answer(&ring->problem.scoring, &trial));
    } while (next_order(trial.order, trial.n));
    return best;
}

static void finds_the_best_order_of_tiny_instances(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 120; trial++) {
        const size_t n = 4 + trial % 5;
        const size_t k = 1 + trial / 5 % ((n - 2) / 2);
        const Shape shape = trial / 15 % 2 ? SHAPE_LINE : SHAPE_RING;
        RingCase *ring = ring_case_draw(varied_ring(n, k, shape, trial / 2), trial);
        if (trial % 7 == 0) {
            ring_case_taper(ring);
        }
        assert_near(score_answer(&ring->problem.scoring, solve(ring)), best_possible(ring), 1e-4);
        ring_case_free(ring);
    }
}

static void scores_no_worse_than_the_truth(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 40; trial++) {
        const size_t n = trial % 2 ? 30 : 60;
        const Shape shape = trial / 2 % 2 ? SHAPE_LINE : SHAPE_RING;
        RingCase *ring = ring_case_draw(varied_ring(n, 1 + trial % 5, shape, trial / 4), trial);
        const Scoring *scoring = &ring->problem.scoring;
        assert_true(score_answer(scoring, solve(ring)) >
                    score_answer(scoring, &ring->truth) - 1e-4);
        ring_case_free(ring);
    }
}

static void is_exact_where_the_band_is_plain(void **state)
{
    (void)state;
    const size_t ks[] = {1, 2, 3, 5, 8, 16, 40};
    for (size_t i = 0; i < COUNT_OF(ks); i++) {
        const Shape shape = i % 2 ? SHAPE_LINE : SHAPE_RING;
        const double mu = mu_for(4, 300);
        assert_near(percent_missed(gaussian_ring(300, ks[i], shape, mu), 1, 1, 1), 0, 0);
        assert_near(percent_missed(gaussian_ring(300, ks[i], shape, -mu), 1, 1, 1), 0, 0);
        assert_near(percent_missed(small_world_ring(300, ks[i], shape, 0), 1, 1, 1), 0, 0);
    }
    assert_near(percent_missed(gaussian_ring(100, 2, SHAPE_RING, 1e15), 1, 1, 1), 0, 0);
    assert_near(percent_missed(small_world_ring(3000, 1, SHAPE_LINE, 0), 1, 1, 1), 0, 0);
    assert_near(percent_missed(bernoulli_ring(200, 3, SHAPE_RING, 0, 1), 1, 1, 1), 0, 0);
}

static void is_accurate_near_the_threshold(void **state)
{
    (void)state;
    const struct {
        RingModel model;
        double most;
        bool slow;
    } rows[] = {
        {gaussian_ring(1000, 1, SHAPE_RING, mu_for(1.5, 1000)), 6.5, false},
        {gaussian_ring(1000, 2, SHAPE_RING, mu_for(1, 1000)), 0.2, false},
        {gaussian_ring(1000, 4, SHAPE_RING, mu_for(0.5, 1000)), 0.5, false},
        {gaussian_ring(1000, 4, SHAPE_LINE, mu_for(0.35, 1000)), 3, false},
        {gaussian_ring(1000, 8, SHAPE_RING, mu_for(0.25, 1000)), 2.4, false},
        {small_world_ring(1000, 4, SHAPE_RING, 0.3), 4.2, false},
        {poisson_ring(1000, 3, SHAPE_RING, 6, 1), 0.4, false},
        {gaussian_ring(1000, 2, SHAPE_RING, mu_for(0.7, 1000)), 5, true},
        {gaussian_ring(1000, 4, SHAPE_RING, mu_for(0.3, 1000)), 8, true},
        {small_world_ring(1000, 4, SHAPE_RING, 0.5), 22, true},
        {poisson_ring(1000, 3, SHAPE_RING, 4, 1), 30, true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (test_thorough() || !rows[i].slow) {
            const double missed = percent_missed(rows[i].model, 101, test_thorough() ? 10 : 2, 1);
            if (missed > rows[i].most) {
                fail_msg("row %zu misses %.2f%%", i, missed);
            }
        }
    }
}

static void copes_with_sparse_and_unobserved_pairs(void **state)
{
    (void)state;
    RingModel model = small_world_ring(test_thorough() ? 200000 : 25000, 4, SHAPE_RING, 0.1);
    assert_true(percent_missed(model, 1, 1, 1) < 0.4);
    model = small_world_ring(2500, 4, SHAPE_LINE, 0.1);
    model.missing = 0.2;
    assert_true(percent_missed(model, 1, 1, 0.25) < 2);
    model = gaussian_ring(400, 4, SHAPE_RING, mu_for(1, 400));
    model.missing = 0.3;
    assert_true(percent_missed(model, 1, 1, 1) < 1);
}

static void needs_no_true_likelihood(void **state)
{
    (void)state;
    const Likelihood guesses[] = {likelihood_make(FAMILY_EMPIRICAL, 1, 0, 50),
                                  likelihood_make(FAMILY_EMPIRICAL, 900, 5, 0.01),
                                  likelihood_make(FAMILY_GAUSSIAN, -3, -9, 1)};
    for (size_t i = 0; i < COUNT_OF(guesses); i++) {
        RingCase *ring = ring_case_draw(gaussian_ring(300, 3, SHAPE_RING, mu_for(1.5, 300)), i);
        ring->problem.scoring.likelihood = guesses[i];
        solve(ring);
        assert_int_equal(ring_case_missed(ring), 0);
        ring_case_free(ring);
    }
}

static Answer order_of(Pool *pool, size_t n, const Edge *edges, size_t count, Band band,
                       uint64_t seed)
{
    Weights weights;
    Answer answer;
    require(weights_from_edges(&weights, pool, n, edges, count, NULL));
    require(answer_make(&answer, pool, ANSWER_ORDER, n));
    const Scoring scoring = {&weights, likelihood_make(FAMILY_BERNOULLI, 0.9, 0.01, 1), band};
    require(grow_order(&scoring, &(Tuning){.seed = seed}, &answer, NULL, NULL));
    assert_whole(&answer, band.shape);
    return answer;
}

static void orders_one_two_and_three_vertices(void **state)
{
    (void)state;
    Pool pool = {0};
    const Edge path[] = {{0, 1, 1}, {0, 2, 1}};
    for (size_t n = 1; n <= 3; n++) {
        for (size_t reach = 0; reach <= (n > 1); reach++) {
            Band band = band_flat(1, SHAPE_RING);
            band.reach = reach;
            order_of(&pool, n, path, n - 1, band, 1);
            band.shape = SHAPE_LINE;
            const Answer line = order_of(&pool, n, path, n - 1, band, 1);
            assert_true(n < 3 || reach == 0 || line.order[1] == 0);
        }
    }
    pool_free(&pool);
}

static void keeps_components_whole_among_isolated_vertices(void **state)
{
    (void)state;
    enum { PATHS = 5, LENGTH = 30, K = 2 };
    const size_t sizes[] = {PATHS * LENGTH + 20, 2500};
    Pool pool = {0};
    Edge edges[PATHS * LENGTH * K];
    size_t count = 0;
    for (Vertex v = 0; v < PATHS * LENGTH; v++) {
        for (Vertex d = 1; d <= K && v % LENGTH + d < LENGTH; d++) {
            edges[count++] = (Edge){v, v + d, 1};
        }
    }
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const Answer answer = order_of(&pool, sizes[i], edges, count, band_flat(K, SHAPE_LINE), 1);
        for (size_t e = 0; e < count; e++) {
            assert_true(answer_joins(&answer, K, edges[e].u, edges[e].v));
        }
    }
    pool_free(&pool);
}

// In a matching, every way of stringing the pairs together ties.
static void ties_owe_nothing_to_the_input_order(void **state)
{
    (void)state;
    enum { N = 300 };
    Pool pool = {0};
    Edge edges[N / 2];
    for (Vertex v = 0; v < N / 2; v++) {
        edges[v] = (Edge){v, v + N / 2, 1};
    }
    for (size_t count = 0; count <= N / 2; count += N / 2) {
        const Answer answer = order_of(&pool, N, edges, count, band_flat(2, SHAPE_RING), 1);
        const Answer other = order_of(&pool, N, edges, count, band_flat(2, SHAPE_RING), 2);
        size_t kept = 0;
        for (Vertex v = 0; v + 1 < N; v++) {
            kept += answer_joins(&answer, 2, v, v + 1);
        }
        assert_in_range(kept, 0, 16); // chance gives 4
        assert_memory_not_equal(answer.order, other.order, N * sizeof(Vertex));
    }
    pool_free(&pool);
}

static void threads_and_the_journal_change_nothing(void **state)
{
    (void)state;
    const int threads = omp_get_max_threads();
    RingCase *ring = ring_case_draw(gaussian_ring(320, 3, SHAPE_RING, mu_for(0.42, 320)), 3);
    ring->problem.tuning.effort = 0.3;
    Answer alone;
    require(answer_make(&alone, &ring->pool, ANSWER_ORDER, 320));
    omp_set_num_threads(1);
    require(grow_order(&ring->problem.scoring, &ring->problem.tuning, &alone, NULL, NULL));
    omp_set_num_threads(2);
    for (int watched = 0; watched < 2; watched++) {
        const Stage *stage = ring_case_solve(ring, &grow_algorithm, watched);
        assert_memory_equal(stage->answer.order, alone.order, 320 * sizeof(Vertex));
    }
    omp_set_num_threads(threads);
    ring_case_free(ring);
}

static void mends_the_order_that_it_starts_from(void **state)
{
    (void)state;
    for (size_t k = 1; k <= 4; k++) {
        const Shape shape = k % 2 ? SHAPE_LINE : SHAPE_RING;
        RingCase *ring = ring_case_draw(gaussian_ring(250, k, shape, mu_for(4, 250)), k);
        Answer start;
        require(answer_clone(&start, &ring->pool, &ring->truth));
        answer_reverse(&start, 40, 70);
        answer_shift(&start, 5, 200);
        ring->problem.tuning.start = &start;
        solve(ring);
        assert_int_equal(ring_case_missed(ring), 0);
        assert_in_range(timeline_stage(ring->timeline)->moves, 3, 20);

        Rng rng = rng_make(k, STREAM_TRIAL, 0);
        answer_shuffle(&start, &rng);
        solve(ring);
        assert_int_equal(ring_case_missed(ring), 0);
        ring_case_free(ring);
    }
}

static void gives_a_whole_order_when_cancelled(void **state)
{
    (void)state;
    for (size_t k = 1; k <= 3; k += 2) {
        RingCase *ring = ring_case_draw(gaussian_ring(300, k, SHAPE_RING, 2), 1);
        Progress progress = {.cancelled = true};
        Timeline *timeline = timeline_open(&grow_algorithm, &ring->problem, false,
                                           (Interventions){0}, &progress, NULL);
        require(timeline);
        assert_whole(&timeline_stage(timeline)->answer, SHAPE_RING);
        assert_contains(timeline_stage(timeline)->reason, "best order so far");
        timeline_close(timeline);
        ring_case_free(ring);
    }
}

static void says_why_it_stopped(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(gaussian_ring(400, 4, SHAPE_RING, mu_for(2, 400)), 1);
    assert_contains(ring_case_solve(ring, &grow_algorithm, false)->reason, "No weak join");
    ring_case_free(ring);
    ring = ring_case_draw(gaussian_ring(400, 4, SHAPE_RING, 0.5), 1);
    assert_contains(ring_case_solve(ring, &grow_algorithm, false)->reason, "No band stands out");
    ring_case_free(ring);
}

static void effort_buys_accuracy(void **state)
{
    (void)state;
    const RingModel model = gaussian_ring(400, 4, SHAPE_RING, mu_for(0.3, 400));
    assert_true(percent_missed(model, 1, 2, 1) < percent_missed(model, 1, 2, 0.02) - 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_best_order_of_tiny_instances),
        cmocka_unit_test(scores_no_worse_than_the_truth),
        cmocka_unit_test(is_exact_where_the_band_is_plain),
        cmocka_unit_test(is_accurate_near_the_threshold),
        cmocka_unit_test(copes_with_sparse_and_unobserved_pairs),
        cmocka_unit_test(needs_no_true_likelihood),
        cmocka_unit_test(orders_one_two_and_three_vertices),
        cmocka_unit_test(keeps_components_whole_among_isolated_vertices),
        cmocka_unit_test(ties_owe_nothing_to_the_input_order),
        cmocka_unit_test(threads_and_the_journal_change_nothing),
        cmocka_unit_test(mends_the_order_that_it_starts_from),
        cmocka_unit_test(gives_a_whole_order_when_cancelled),
        cmocka_unit_test(says_why_it_stopped),
        cmocka_unit_test(effort_buys_accuracy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
