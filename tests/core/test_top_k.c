// The quick bound on the kth greatest value, against counting.
#include "base/random.h"
#include "graph/top_k.h"
#include "support/test.h"

enum { MOST = 700 };

static size_t count_reaching(const float *values, size_t count, float sign, float bound)
{
    size_t reaching = 0;
    for (size_t i = 0; i < count; i++) {
        reaching += sign * values[i] >= bound;
    }
    return reaching;
}

static void k_values_reach_the_bound_despite_ties_and_gaps(void **state)
{
    (void)state;
    Rng rng = rng_make(1, STREAM_TIES, 0);
    float values[MOST];
    for (size_t trial = 0; trial < 2000; trial++) {
        const size_t count = rng_below(&rng, MOST);
        const size_t k = 1 + rng_below(&rng, 70);
        const size_t levels = (size_t)2 << rng_below(&rng, 12);
        const double missing = trial % 3 ? 0 : rng_uniform(&rng);
        const float sign = trial % 2 ? 1 : -1;
        for (size_t i = 0; i < count; i++) {
            values[i] = rng_uniform(&rng) < missing ? NAN : (float)rng_below(&rng, levels) - 1;
        }
        const float bound = top_k_bound(values, count, k, sign);
        assert_true(bound == -INFINITY || count_reaching(values, count, sign, bound) >= k);
    }
}

static void few_others_reach_it(void **state)
{
    (void)state;
    Rng rng = rng_make(2, STREAM_TIES, 0);
    float values[MOST];
    for (size_t i = 0; i < MOST; i++) {
        values[i] = (float)rng_uniform(&rng);
    }
    assert_in_range(count_reaching(values, MOST, 1, top_k_bound(values, MOST, 16, 1)), 16, 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(k_values_reach_the_bound_despite_ties_and_gaps),
        cmocka_unit_test(few_others_reach_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
