#include <pthread.h>

#include "graph/difference.h"
#include "ring/common/estimators.h"
#include "ring/spectral/spectrum.h"
#include "support/ring_case.h"
#include "support/test.h"

static const Algorithm *const estimators[] = {
    &order_gibbs_algorithm, &exact_algorithm,    &threshold_algorithm,  &lp_algorithm,
    &ilp_algorithm,         &spectral_algorithm, &neighbours_algorithm,
};

static size_t missed_by_order(RingCase *ring)
{
    Answer order;
    Difference difference;
    answer_clone(&order, &ring->pool, &timeline_stage(ring->timeline)->answer);
    order.kind = ANSWER_ORDER;
    answer_link_all(&order, ring->problem.scoring.band.shape);
    difference_find(&difference, &ring->pool, &ring->truth, &order, ring->problem.scoring.band.k,
                    DIFFERENCE_COUNTS);
    return difference.missed;
}

static void make_empirical(RingCase *ring)
{
    Likelihood *law = &ring->problem.scoring.likelihood;
    *law = likelihood_make(FAMILY_EMPIRICAL, law->planted, law->other, 1);
}

// The heatmap's order, which an estimate of edges derives from them, must be right too.
static void a_clean_band_is_recovered(void **state)
{
    (void)state;
    for (size_t variety = 0; variety < 48; variety++) {
        const size_t n = variety % 2 ? 17 : 150;
        const size_t k = 1 + variety / 2 % 3;
        const Shape shape = variety / 6 % 2;
        const RingModel models[] = {
            small_world_ring(n, k, shape, 0), gaussian_ring(n, k, shape, 1e6),
            gaussian_ring(n, k, shape, -1e6), bernoulli_ring(n, k, shape, 0, 1)};
        RingCase *ring = ring_case_draw(models[variety / 12], variety);
        if (variety % 5 == 0) {
            make_empirical(ring);
        } else if (models[variety / 12].likelihood.family == FAMILY_GAUSSIAN) {
            ring->problem.tuning.level = models[variety / 12].likelihood.planted / 2;
        }
        for (size_t i = 1; i < COUNT_OF(estimators); i++) {
            if (estimators[i]->accepts(&ring->problem, NULL)) {
                ring_case_solve(ring, estimators[i], false);
                if (ring_case_missed(ring) + ring_case_spurious(ring) + missed_by_order(ring) > 0) {
                    fail_msg("%s on variety %zu", estimators[i]->name, variety);
                }
            }
        }
        ring_case_free(ring);
    }
}

static void threshold_keeps_exactly_the_pairs_beyond_its_level(void **state)
{
    (void)state;
    const double paper = sqrt((2 + 1 / sqrt(log(200))) * log(200));
    const struct {
        RingModel model;
        double asked, level;
    } cases[] = {
        {gaussian_ring(200, 2, SHAPE_RING, 4), NAN, paper},
        {gaussian_ring(200, 2, SHAPE_RING, -4), NAN, -paper},
        {gaussian_ring(200, 2, SHAPE_LINE, 4), 1.5, 1.5},
        {gaussian_ring(200, 2, SHAPE_RING, 4), 100, 100},
        {poisson_ring(200, 2, SHAPE_RING, 6, 1), NAN, (log(195.0 / 4) + 5) / log(6)},
        {small_world_ring(200, 2, SHAPE_RING, 0.1), NAN, 0.5},
        {small_world_ring(200, 2, SHAPE_RING, 0.1), -1, -1},
        {bernoulli_ring(200, 2, SHAPE_RING, 0.5, 0.1), NAN, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        RingModel model = cases[i].model;
        model.missing = 0.1;
        RingCase *ring = ring_case_draw(model, i);
        ring->problem.tuning.level = cases[i].asked;
        const Answer *answer = &ring_case_solve(ring, &threshold_algorithm, true)->answer;
        const double sign = model.likelihood.slope < 0 ? -1 : 1;
        size_t count = 0;
        for (Vertex u = 0; u < model.n; u++) {
            for (Vertex v = 0; v < u; v++) {
                count += sign * (weights_at(&ring->weights, u, v) - cases[i].level) > 0;
            }
        }
        assert_int_equal(answer->edge_count, count);
        for (size_t j = 0; j < count; j++) {
            const Edge edge = answer->edges[j];
            assert_true(sign * (weights_at(&ring->weights, edge.u, edge.v) - cases[i].level) > 0);
            assert_true(edge.value == 1);
        }
        ring_case_free(ring);
    }
}

static void without_a_law_threshold_keeps_kn_pairs(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(gaussian_ring(100, 3, SHAPE_RING, 2), 1);
    make_empirical(ring);
    assert_int_equal(ring_case_solve(ring, &threshold_algorithm, false)->answer.edge_count, 300);
    ring_case_free(ring);
}

// A circulant's eigenvalues are sin((2k + 1) j pi / n) / sin(j pi / n) - 1, in pairs.
static void the_spectrum_of_a_clean_ring_is_the_papers(void **state)
{
    (void)state;
    for (size_t n = 40; n <= 400 && spectrum_available(n, NULL); n *= 10) {
        RingCase *ring = ring_case_draw(small_world_ring(n, 3, SHAPE_RING, 0), 1);
        BandMatrix matrix;
        Spectrum spectrum;
        assert_true(band_matrix_make(&matrix, &ring->problem, &ring->pool));
        assert_true(spectrum_find(&spectrum, &matrix, 1, &ring->pool, NULL, NULL));
        for (size_t i = 0; i < 3; i++) {
            const double angle = (i < 2 ? 1 : 2) * M_PI / (double)n;
            assert_true(fabs(spectrum.values[i] - (sin(7 * angle) / sin(angle) - 1)) < 1e-7);
        }
        ring_case_free(ring);
    }
}

static void spectral_fails_where_common_neighbours_do_well(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(small_world_ring(400, 4, SHAPE_RING, 0.1), 1);
    ring_case_solve(ring, &spectral_algorithm, false);
    assert_true(ring_case_missed(ring) > 800);
    ring_case_solve(ring, &neighbours_algorithm, false);
    assert_true(ring_case_missed(ring) < 80);
    assert_true(missed_by_order(ring) < 160);
    ring_case_free(ring);
}

static void check_every_move(RingCase *ring, const Algorithm *algorithm)
{
    const size_t n = ring->problem.n;
    Answer unwatched;
    const Stage *stage = ring_case_solve(ring, algorithm, false);
    const uint64_t moves = stage->moves;
    answer_clone(&unwatched, &ring->pool, &stage->answer);
    stage = ring_case_solve(ring, algorithm, true);
    assert_int_equal(stage->moves, moves);
    assert_true(algorithm->advance || moves <= 70);
    assert_int_equal(stage->answer.edge_count, unwatched.edge_count);
    assert_memory_equal(stage->answer.order, unwatched.order, n * sizeof(Vertex));
    assert_true(stage->plots[0].series_count > 0);
    for (uint64_t step = 1; step <= moves; step++) {
        timeline_seek(ring->timeline, step, NULL);
        const Move *move = timeline_move(ring->timeline);
        assert_true(move->rule < algorithm->rule_count);
        assert_int_equal(move->sentence[strlen(move->sentence) - 1], '.');
        assert_null(strstr(move->sentence, "nan"));
        assert_null(strstr(move->sentence, "inf"));
        for (Vertex v = 0; v < n; v++) {
            assert_int_equal(stage->answer.order[stage->answer.position[v]], v);
        }
        for (size_t i = 0; i < STAGE_PLOTS * PLOT_SERIES; i++) {
            const Plot *plot = &stage->plots[i / PLOT_SERIES];
            const Series *series = &plot->series[i % PLOT_SERIES];
            for (size_t j = 0; i % PLOT_SERIES < plot->series_count && j < series->count; j++) {
                assert_true(isfinite(series->points[j].x) && isfinite(series->points[j].y));
            }
        }
    }
}

static void fill(RingCase *ring, float weight)
{
    const size_t n = ring->problem.n;
    assert_true(weights_make_dense(&ring->weights, &ring->pool, n, NULL));
    for (size_t i = 0; i < n * n; i++) {
        ring->weights.dense[i] = i / n == i % n ? 0 : weight;
    }
}

static void awkward_inputs_step_cleanly(void **state)
{
    (void)state;
    const size_t sizes[] = {3, 4, 5, 12, 110};
    const float constants[] = {0, 7, NAN, 1e20F};
    for (size_t variety = 0; variety < 60; variety++) {
        const size_t n = sizes[variety % 5];
        RingCase *ring =
            ring_case_draw(varied_ring(n, n < 5 ? 1 : 2, variety % 2, variety), variety);
        ring->problem.tuning.sweeps = 2;
        if (variety >= 40) {
            fill(ring, constants[variety / 5 % 4]);
        }
        if (variety % 3 == 0) {
            make_empirical(ring);
        }
        if (variety % 11 == 0) {
            ring->problem.scoring.likelihood = likelihood_make(FAMILY_GAUSSIAN, 0, 0, 1);
        }
        for (size_t i = 0; i < COUNT_OF(estimators); i++) {
            if (estimators[i]->accepts(&ring->problem, NULL)) {
                check_every_move(ring, estimators[i]);
            }
        }
        ring_case_free(ring);
    }
}

// With all weights equal, and the input in the true order, any success would be a leak.
static void ties_do_not_favour_the_inputs_order(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * COUNT_OF(estimators); i++) {
        const Algorithm *algorithm = estimators[i / 2];
        const size_t n = algorithm == &exact_algorithm ? 20 : i % 2 ? 60 : 120;
        RingCase *ring = ring_case_draw(gaussian_ring(n, 1, SHAPE_RING, 1), i);
        fill(ring, 1);
        ring->problem.tuning.sweeps = 4;
        answer_make(&ring->truth, &ring->pool, ANSWER_ORDER, n);
        answer_link_all(&ring->truth, SHAPE_RING);
        if (algorithm->accepts(&ring->problem, NULL)) {
            ring_case_solve(ring, algorithm, false);
            assert_true(ring_case_missed(ring) > n * 2 / 3 && missed_by_order(ring) > n * 2 / 3);
        }
        ring_case_free(ring);
    }
}

static void a_cancelled_search_says_so(void **state)
{
    (void)state;
    for (size_t i = 1; i < COUNT_OF(estimators); i++) {
        const size_t n = estimators[i] == &exact_algorithm ? 18 : 600;
        RingCase *ring = ring_case_draw(small_world_ring(n, 3, SHAPE_LINE, 0.2), 1);
        Progress progress = {.cancelled = true};
        if (estimators[i]->accepts(&ring->problem, NULL)) {
            ring->timeline = timeline_open(estimators[i], &ring->problem, false, (Interventions){0},
                                           &progress, NULL);
            assert_non_null(ring->timeline);
            assert_contains(timeline_stage(ring->timeline)->reason, "interrupted");
        }
        ring_case_free(ring);
    }
}

typedef struct Worker {
    const Problem *problem;
    const Algorithm *algorithm;
    double score;
} Worker;

static void *work(void *argument)
{
    Worker *worker = argument;
    Timeline *timeline =
        timeline_open(worker->algorithm, worker->problem, false, (Interventions){0}, NULL, NULL);
    worker->score =
        timeline ? score_answer(&worker->problem->scoring, &timeline_stage(timeline)->answer) : 0;
    timeline_close(timeline);
    return NULL;
}

static void threads_get_the_same_answers(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(gaussian_ring(300, 2, SHAPE_RING, 2), 1);
    Worker alone[] = {{&ring->problem, &ilp_algorithm, 0},
                      {&ring->problem, &spectral_algorithm, 0}};
    Worker workers[8];
    pthread_t threads[8];
    work(&alone[0]);
    work(&alone[1]);
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        workers[i] = (Worker){&ring->problem, alone[i % 2].algorithm, NAN};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(workers); i++) {
        pthread_join(threads[i], NULL);
        assert_true(workers[i].score == alone[i % 2].score);
    }
    ring_case_free(ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clean_band_is_recovered),
        cmocka_unit_test(threshold_keeps_exactly_the_pairs_beyond_its_level),
        cmocka_unit_test(without_a_law_threshold_keeps_kn_pairs),
        cmocka_unit_test(the_spectrum_of_a_clean_ring_is_the_papers),
        cmocka_unit_test(spectral_fails_where_common_neighbours_do_well),
        cmocka_unit_test(awkward_inputs_step_cleanly),
        cmocka_unit_test(ties_do_not_favour_the_inputs_order),
        cmocka_unit_test(a_cancelled_search_says_so),
        cmocka_unit_test(threads_get_the_same_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
