#include "study/run/compare.h"
#include "support/instances.h"

static const CompareRow *row_named(const Comparison *comparison, const char *name)
{
    size_t i = 0;
    while (i < comparison->count && strcmp(comparison->rows[i].algorithm->name, name) != 0) {
        i++;
    }
    require(i < comparison->count);
    return &comparison->rows[i];
}

static void check_rows_match_solve(const char *words, size_t count)
{
    Loaded *instance = loaded("%s --timeout 1e5", words);
    const Settings settings = instance->settings;
    Comparison comparison;
    assert_true(
        compare_run(&comparison, instance->instance, &settings, (CompareListener){0}, NULL, NULL));
    assert_int_equal(comparison.count, count);
    for (const CompareRow *row = comparison.rows; row < comparison.rows + count; row++) {
        if (row->outcome == COMPARE_REFUSED) {
            assert_contains(row->reason, row->algorithm->name);
            continue;
        }
        instance->settings = settings;
        compare_row_settings(row, &instance->settings);
        Run *run = loaded_run(instance, RUN_UNWATCHED);
        assert_int_equal(row->outcome,
                         run_stage(run)->status == RUN_DONE ? COMPARE_DONE : COMPARE_STOPPED);
        assert_int_equal(row->missed, loaded_missed(instance));
        assert_near(row->score, run_score(run), 1e-9);
    }
    loaded_free(instance);
}

static void each_row_is_what_solve_gives(void **state)
{
    (void)state;
    check_rows_match_solve("--model smallworld -n 40 -k 3 --eps 0.2 --sweeps 8", 9);
    check_rows_match_solve("--model gaussian -n 14 -k 2 --mu 2 --sweeps 8", 9);
    check_rows_match_solve("--model sibm -n 200 -a 16 -b 4 --beta 0.05", 4);
}

static void a_slow_algorithm_is_capped(void **state)
{
    (void)state;
    Loaded *instance =
        loaded("--model gaussian -n 12 -k 2 --mu 5 --sweeps 1000000000 --timeout 0.5");
    Comparison comparison;
    assert_true(compare_run(&comparison, instance->instance, &instance->settings,
                            (CompareListener){0}, NULL, NULL));
    assert_int_equal(row_named(&comparison, "gibbs")->outcome, COMPARE_CAPPED);
    assert_contains(row_named(&comparison, "gibbs")->reason, "time limit");
    assert_int_equal(comparison.total, 24);
    loaded_free(instance);
}

static void cancel_at_the_sampler(const Comparison *comparison, void *progress)
{
    if (row_named(comparison, "gibbs")->outcome == COMPARE_RUNNING) {
        assert_int_equal(row_named(comparison, "neighbours")->outcome, COMPARE_DONE);
        ((Progress *)progress)->cancelled = true;
    }
}

static void cancelling_keeps_the_finished_rows(void **state)
{
    (void)state;
    Loaded *instance =
        loaded("--model gaussian -n 12 -k 2 --mu 5 --sweeps 1000000000 --timeout 1e5");
    Comparison comparison;
    Progress progress = {.cancelled = false};
    assert_true(compare_run(&comparison, instance->instance, &instance->settings,
                            (CompareListener){cancel_at_the_sampler, &progress}, &progress, NULL));
    assert_int_equal(row_named(&comparison, "gibbs")->outcome, COMPARE_CANCELLED);
    assert_int_equal(row_named(&comparison, "exact")->outcome, COMPARE_DONE);
    assert_near(row_named(&comparison, "exact")->score, comparison.truth_score, 1e-9);
    loaded_free(instance);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_row_is_what_solve_gives),
        cmocka_unit_test(a_slow_algorithm_is_capped),
        cmocka_unit_test(cancelling_keeps_the_finished_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
