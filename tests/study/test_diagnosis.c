#include "ring/structure/band_test.h"
#include "study/explain/diagnosis.h"
#include "support/instances.h"

static Diagnosis *diagnose(Loaded *subject)
{
    Run *run = loaded_run(subject, RUN_STEPPED);
    run_seek(run, RUN_END, NULL);
    Snapshot *snapshot = snapshot_take(run);
    require(snapshot);
    Diagnosis *diagnosis = diagnosis_make(snapshot, &subject->settings, NULL, NULL);
    snapshot_free(snapshot);
    require(diagnosis && diagnosis_trace(diagnosis, run, &subject->settings, NULL, NULL));
    return diagnosis;
}

static void release(Loaded *subject, Diagnosis *diagnosis)
{
    diagnosis_free(diagnosis);
    loaded_free(subject);
}

static void information_limit_means_that_exact_fails_or_ties(void **state)
{
    (void)state;
    static const char *const models[] = {"gaussian --mu 1.5", "poisson --mu 3 --nu 1",
                                         "smallworld --eps 0.3", "bernoulli -p 1 -q 0.5",
                                         "gaussian --mu -2 --missing 0.3 --shape line"};
    static const char *const algorithms[] = {
        "grow", "spectral", "ilp", "gibbs --sweeps 5", "threshold", "exact", "neighbours"};
    size_t limits = 0, ties = 0, failures = 0;
    for (unsigned seed = 1; seed <= (test_thorough() ? 7000U : 420U); seed++) {
        const char *algorithm = algorithms[seed % COUNT_OF(algorithms)];
#ifndef HAVE_GLPK
        algorithm = strcmp(algorithm, "ilp") == 0 ? "grow" : algorithm;
#endif
        char instance[128];
        TEXT_FORMAT(instance, "--model %s -n %u -k %u --seed %u", models[seed % COUNT_OF(models)],
                    8 + seed % 4, 1 + seed % 3, seed);
        Loaded *subject = loaded("%s --algo %s", instance, algorithm);
        Diagnosis *diagnosis = diagnose(subject);
        Loaded *best = loaded("%s --algo exact", instance);
        const double most = run_score(loaded_run(best, RUN_UNWATCHED));
        const double rounding = 1e-9 * (1 + fabs(most));
        if (diagnosis->verdict == VERDICT_INFORMATION_LIMIT) {
            assert_true(diagnosis->missed > 0 && diagnosis->defects.count > 0);
            assert_true(loaded_missed(best) > 0 || fabs(diagnosis->score - most) < rounding);
            assert_true(diagnosis->score <= most + rounding);
            limits++;
            ties += diagnosis->score == diagnosis->truth_score;
        } else if (diagnosis->verdict == VERDICT_SEARCH_FAILURE) {
            assert_true(diagnosis->score < most - rounding);
            assert_string_not_equal(algorithm, "exact");
            failures++;
        }
        loaded_free(best);
        release(subject, diagnosis);
    }
    print_message("%zu information limits, %zu of them ties; %zu search failures\n", limits, ties,
                  failures);
    assert_true(limits > 50 && ties > 5 && failures > 20);
}

static void edges_that_make_a_ring_are_judged_as_one(void **state)
{
    (void)state;
    for (size_t trial = 0; trial < 200; trial++) {
        const size_t k = 1 + trial % 5, n = 2 * k + 2 + trial / 10;
        const Band band = band_flat(k, (Shape)(trial / 5 % 2));
        Pool pool = {0};
        Rng rng = rng_make(trial, STREAM_TRIAL, 0);
        Answer hidden, nothing, edges, found;
        Difference all;
        require(answer_make(&hidden, &pool, ANSWER_ORDER, n) &&
                answer_make(&nothing, &pool, ANSWER_ORDER, n) &&
                answer_make(&edges, &pool, ANSWER_EDGES, n));
        answer_shuffle(&hidden, &rng);
        answer_link_all(&hidden, band.shape);
        require(difference_find(&all, &pool, &hidden, &nothing, k, DIFFERENCE_FINAL));
        edges.edges = all.red;
        edges.edge_count = all.missed;
        require(gap_find_order(&found, &pool, &band, &edges) && found.n == n);
        require(difference_find(&all, &pool, &hidden, &found, k, DIFFERENCE_COUNTS) && all.exact);
        edges.edges[0].value = 0.5F;
        require(gap_find_order(&found, &pool, &band, &edges) && found.n == 0);
        pool_free(&pool);
    }
}

static void a_relaxation_gap_shows_an_alternating_cycle(void **state)
{
    (void)state;
#ifndef HAVE_GLPK
    skip();
#endif
    size_t fractional = 0;
    for (unsigned seed = 1; seed <= 12; seed++) {
        Loaded *subject = loaded("--model gaussian -n 60 -k 2 --snr 0.9 --algo lp --seed %u", seed);
        Diagnosis *diagnosis = diagnose(subject);
        const Gap *gap = &diagnosis->gap;
        assert_int_equal(diagnosis->verdict, VERDICT_RELAXATION_GAP);
        assert_true(gap->cycle_length >= 4 && gap->cycle_length % 2 == 0 &&
                    gap->too_few + gap->too_many == 0);
        for (size_t i = 0; i < gap->cycle_length; i++) {
            assert_int_equal(answer_joins(diagnosis->truth, 2, gap->cycle[i],
                                          gap->cycle[(i + 1) % gap->cycle_length]),
                             i % 2 == 0);
        }
        assert_near(diagnosis->defects.score_change, diagnosis->score - diagnosis->truth_score,
                    1e-6);
        fractional += gap->fractional_count;
        release(subject, diagnosis);
    }
    assert_true(fractional > 0);
}

static void pure_noise_is_never_a_recovered_order(void **state)
{
    (void)state;
    static const char *const noise[] = {"gaussian --mu 0.05", "poisson --mu 1.05 --nu 1",
                                        "smallworld --eps 0.99"};
    for (unsigned seed = 1; seed <= 9; seed++) {
        Loaded *subject =
            loaded("--model %s -n %u -k 2 --hide-truth --seed %u", noise[seed % 3], 8 * seed, seed);
        Diagnosis *diagnosis = diagnose(subject);
        assert_true(diagnosis->noise && diagnosis_count(diagnosis) == 0);
        assert_contains(diagnosis->sentence, "nothing has been recovered");
        release(subject, diagnosis);
    }
    Loaded *subject = loaded("--model gaussian -n 80 -k 3 --snr 0.8 --hide-truth");
    Diagnosis *diagnosis = diagnose(subject);
    assert_true(!diagnosis->noise && diagnosis->verdict == VERDICT_NO_TRUTH &&
                diagnosis_count(diagnosis) > 0);
    assert_true(isnan(diagnosis->truth_score) && diagnosis->first_wrong.step == 0);
    release(subject, diagnosis);
}

// Three ways to the same step: probing the run, stepping through it, and Algorithm 1's blame.
static void the_first_wrong_move_is_where_stepping_finds_it(void **state)
{
    (void)state;
    size_t earlier = 0;
    for (unsigned seed = 1; seed <= 150; seed++) {
        Loaded *subject =
            loaded("--model smallworld -n 300 -k 2 --eps 0.03 --algo greedy --seed %u", seed);
        Diagnosis *diagnosis = diagnose(subject);
        const WrongMove *wrong = &diagnosis->first_wrong;
        Run *run = subject->run;
        run_seek(run, 0, NULL);
        assert_int_equal(diagnosis_seek_wrong(run, 1, NULL), diagnosis->verdict != VERDICT_EXACT);
        assert_int_equal(run_stage(run)->moves, wrong->step);
        assert_int_equal(diagnosis->blame.mistake_step, wrong->step);
        if (wrong->step > 2) {
            assert_int_equal(wrong->judgement.right, diagnosis->blame.right);
            assert_false(diagnosis_seek_wrong(run, -1, NULL));
            assert_int_equal(run_stage(run)->moves, wrong->step);
        }
        if (wrong->step < diagnosis->blame.stop_step) {
            earlier++;
            assert_contains(diagnosis->sentence, "the real mistake came at step");
            run_seek(run, RUN_END, NULL);
            while (diagnosis_seek_wrong(run, -1, NULL)) {
            }
            assert_int_equal(run_stage(run)->moves, wrong->step);
        }
        release(subject, diagnosis);
    }
    assert_true(earlier > 0);
}

static void the_right_candidate_is_ranked(void **state)
{
    (void)state;
    size_t ranked = 0;
    for (unsigned seed = 1; seed <= 10; seed++) {
        Loaded *subject = loaded("--model gaussian -n 100 -k 3 --snr 0.55 --seed %u", seed);
        Diagnosis *diagnosis = diagnose(subject);
        const WrongMove *wrong = &diagnosis->first_wrong;
        assert_int_equal(wrong->step > 0, diagnosis->verdict != VERDICT_EXACT);
        for (size_t i = 0; i < wrong->move.candidate_count; i++) {
            const Candidate *candidate = &wrong->move.candidates[i];
            if (candidate->vertex == wrong->judgement.right) {
                assert_true(!candidate->chosen && wrong->judgement.rank >= 1 &&
                            wrong->judgement.rank <= wrong->move.candidate_count);
                ranked++;
            }
        }
        release(subject, diagnosis);
    }
    assert_true(ranked >= 3);
}

static void the_input_report_counts_what_is_there(void **state)
{
    (void)state;
    const Edge edges[] = {{0, 1, 1}, {1, 2, 3}, {3, 4, 40}, {0, 5, NAN}};
    Pool pool = {0};
    Weights weights;
    InputReport report;
    require(weights_from_edges(&weights, &pool, 7, edges, COUNT_OF(edges), NULL) &&
            input_report(&report, &weights));
    assert_true(report.empty_rows == 2 && report.first_empty == 5);
    assert_true(report.components.count == 2 && report.components.largest == 3);
    assert_near(report.missing, 1.0 / 21, 1e-12);
    assert_true(report.least_coverage == 1 && report.median_coverage == 4 &&
                report.most_coverage == 40);
    assert_near(log_order_count(5, 1, SHAPE_RING), log(12), 1e-12);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(information_limit_means_that_exact_fails_or_ties),
        cmocka_unit_test(edges_that_make_a_ring_are_judged_as_one),
        cmocka_unit_test(a_relaxation_gap_shows_an_alternating_cycle),
        cmocka_unit_test(pure_noise_is_never_a_recovered_order),
        cmocka_unit_test(the_first_wrong_move_is_where_stepping_finds_it),
        cmocka_unit_test(the_right_candidate_is_ranked),
        cmocka_unit_test(the_input_report_counts_what_is_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
