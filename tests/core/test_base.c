#include <gsl/gsl_randist.h>
#include <math.h>

#include "base/limits.h"
#include "base/pool.h"
#include "base/progress.h"
#include "base/random.h"
#include "base/words.h"
#include "support/program.h"

static void the_generator_is_xoshiro256_plus_plus(void **state)
{
    (void)state;
    // The first outputs of Blackman and Vigna's reference code from the state 1, 2, 3, 4.
    const uint64_t published[] = {41943041, 58720359, 3588806011781223, 3591011842654386};
    Rng rng = {{1, 2, 3, 4}};
    for (size_t i = 0; i < COUNT_OF(published); i++) {
        assert_int_equal(rng_next(&rng), published[i]);
    }
}

static void gsl_draws_from_the_generator(void **state)
{
    (void)state;
    Rng rng = rng_make(UINT64_MAX, STREAM_NOISE, 3);
    const gsl_rng source = rng_as_gsl(&rng);
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < 100000; i++) {
        const double x = gsl_ran_gaussian_ziggurat(&source, 1);
        sum += x;
        squares += x * x;
    }
    assert_near(sum / 100000, 0, 0.015);
    assert_near(squares / 100000, 1, 0.02);
}

static void text_is_cut_between_characters(void **state)
{
    (void)state;
    const char *const expected[] = {"", "a", "a", "aé", "aé", "aé", "aé漢", "aé漢z"};
    for (size_t size = 1; size <= COUNT_OF(expected); size++) {
        char buffer[16];
        text_format(buffer, size, "%s", "aé漢z");
        assert_string_equal(buffer, expected[size - 1]);
    }
}

static void controls_and_broken_bytes_become_harmless(void **state)
{
    (void)state;
    char text[] = "a\033[2J\xc2\x9b\xff\xe0\x80\x80\xed\xa0\x80é\xe6\xbc";
    text_make_printable(text);
    assert_string_equal(text, "a?[2J????é?");
}

static void quoted_words_come_back_whole_from_us_and_from_a_shell(void **state)
{
    (void)state;
    const char *const awkward[] = {"plain", "two words", "it's", "$(id)`id`", "a\\b\"c",
                                   "*",     "~",         "",     "é;#"};
    for (size_t i = 0; i < COUNT_OF(awkward); i++) {
        char line[128] = "";
        words_append(line, sizeof line, awkward[i]);
        Words words;
        assert_true(words_split(line, &words, NULL));
        assert_int_equal(words.count, 1);
        assert_string_equal(words.at[0], awkward[i]);
        assert_string_equal(shell("printf %%s %s", line).out, awkward[i]);
    }
    Words words;
    Error error;
    assert_false(words_split("open 'quote", &words, &error));
    assert_contains(error.text, "not closed");
}

static void a_pool_refuses_an_overflowing_size_and_keeps_its_arrays(void **state)
{
    (void)state;
    Pool pool = {0};
    int *array = NULL;
    size_t capacity = 0;
    for (int i = 0; i < 1000; i++) {
        require(POOL_RESERVE(&pool, array, capacity, (size_t)i + 1) && array);
        array[i] = i;
    }
    assert_false(POOL_RESERVE(&pool, array, capacity, SIZE_MAX / 2));
    assert_true(pool.failed);
    assert_null(pool_alloc(&pool, SIZE_MAX / 2, 4));
    assert_int_equal(array[999], 999);
    pool_release(&pool, array);
    assert_int_equal(pool.bytes, 0);
    pool_free(&pool);
}

static void a_job_past_the_memory_is_refused(void **state)
{
    (void)state;
    Error error;
    assert_true(limits_afford(1e8, "this", &error));
    assert_false(limits_afford(1e18, "this", &error));
    assert_contains(error.text, "this needs 1e+09 GB");
}

static void cancelling_reaches_work_within_work(void **state)
{
    (void)state;
    Progress outer = {.parent = NULL};
    Progress inner = {.parent = &outer};
    assert_true(progress_report(&inner, "work", 1, 4));
    assert_near(inner.fraction, 0.25, 0);
    outer.cancelled = true;
    assert_false(progress_report(&inner, "work", 2, 4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_xoshiro256_plus_plus),
        cmocka_unit_test(gsl_draws_from_the_generator),
        cmocka_unit_test(text_is_cut_between_characters),
        cmocka_unit_test(controls_and_broken_bytes_become_harmless),
        cmocka_unit_test(quoted_words_come_back_whole_from_us_and_from_a_shell),
        cmocka_unit_test(a_pool_refuses_an_overflowing_size_and_keeps_its_arrays),
        cmocka_unit_test(a_job_past_the_memory_is_refused),
        cmocka_unit_test(cancelling_reaches_work_within_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
