// `planted theory`, as scripts and people read it.
#include <math.h>

#include "support/program.h"

static void the_fixed_keys_hold_the_reference_values(void **state)
{
    (void)state;
    const json_t *ring =
        shell_json("planted theory --model gaussian -n 1000 -k 4 --mu 4 --nu 1 --json");
    assert_near(json_number_at(ring, "alpha"), 2.25, 1e-9);
    assert_near(json_number_at(ring, "kl"), 4.5, 1e-9);
    assert_near(json_number_at(ring, "exact_margin"), 4.5 / log(1000), 1e-9);
    assert_near(json_number_at(ring, "almost_exact_margin"), 18 / log(1000), 1e-9);

    const json_t *sides =
        shell_json("planted theory --model sibm -n 2000 -a 10 -b 2 --beta 0.05 --json");
    assert_near(json_number_at(sides, "beta_star"), 0.161754, 5e-7);
    assert_int_equal(json_integer_value(json_object_get(sides, "m_star")), 7);
    assert_near(json_number_at(sides, "g"), 0.629358, 5e-7);

    const json_t *hopeless = shell_json("planted theory --model sibm -a 5 -b 4 --json");
    assert_true(json_is_null(json_object_get(hopeless, "beta_star")));
    assert_true(json_is_null(json_object_get(hopeless, "m_star")));
}

static void each_regime_and_range_is_put_in_words(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"gaussian -n 1000 -k 2 --snr 0.4", "no method recovers"},
        {"gaussian -n 1000 -k 2 --snr 0.6", "almost all edges can"},
        {"gaussian -n 1000 -k 2 --snr 1", "very threshold of exact"},
        {"gaussian -n 1000 -k 2 --snr 1.5", "the LP is not known to"},
        {"gaussian -n 1000 -k 1 --snr 1.5", "but not every one"},
        {"gaussian -n 1000 -k 1 --snr 2.1", "even by the LP"},
        {"gaussian -n 1000 -k 8 --snr 2", "s > 0.125\n"},
        {"gaussian -n 1000 -k 8 --snr 2", "ln n / ln ln n"},
        {"gaussian -n 30 -k 4 --snr 2", "k < n / 12"},
        {"gaussian -n 1000 -k 2 --snr 9 --missing 0.5", "out of reach"},
        {"gaussian -n 20000000 -k 2 --snr 2", "asymptotic"},
        {"poisson -n 1000 -k 2 --mu 6 --nu 1", "mu > 8.17 "},
        {"poisson -n 1000 -k 2 --mu 1 --nu 9", "mu < 1.3 "},
        {"smallworld -n 10000 -k 4 --eps 0.1", "eps < 0.01 "},
        {"bernoulli -n 100 -k 2 -p 0.5 -q 0", "p > 0\n"},
        {"bernoulli -n 100 -k 2 -p 0.5 -q 0", "D is infinite"},
        {"smallworld -n 100 -k 2 --eps 0", "almost always"},
        {"sibm -n 2000 --beta 0.03 -m 6", "needs 7 samples, not 6"},
        {"sibm -n 2000 --beta 0.03 -m 7", "a vote of 7 samples places every vertex"},
        {"sibm -n 2000 --beta 0.1 --alpha 0.3", "near all +1 or all -1"},
        {"sibm -n 2000 --beta 0.1 --alpha 0.5", "may stay caught"},
        {"sibm -n 2000 --beta 0.01 -m 99", "too weak for a sample"},
        {"sibm -n 2000 --beta 0", "do not depend on the sides"},
        {"sibm -n 2000 -a 7 -b 4", "even from the graph"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome = shell("planted theory --model %s", cases[i][0]);
        assert_int_equal(outcome.status, 0);
        assert_contains(outcome.out, cases[i][1]);
        assert_null(strstr(outcome.out, "nan"));
    }
}

static void a_file_is_judged_by_its_estimated_parameters(void **state)
{
    (void)state;
    const json_t *graph =
        shell_json("planted generate --model sibm -n 2000 -a 16 -b 4 -o graph.mtx && "
                   "planted theory graph.mtx --model sibm --json");
    assert_true(json_is_true(json_object_get(graph, "estimated")));
    assert_near(json_number_at(graph, "a"), 16, 0.5);
    assert_near(json_number_at(graph, "b"), 4, 0.5);
    assert_near(json_number_at(graph, "beta_star"), 0.099107, 0.01);

    const json_t *ring =
        shell_json("planted generate --model gaussian -n 200 -k 3 --snr 1.5 -o ring.csv && "
                   "planted theory ring.csv --json");
    assert_near(json_number_at(ring, "exact_margin"), 1.5, 0.1);
    assert_near(json_number_at(ring, "almost_exact_margin"), 4.5, 0.3);

    assert_refused(shell("planted theory docs/examples/yeast_chrIV.bg2"), "do not apply");

    file_write("votes.csv", "name,a,b\nx,1,-1\ny,-1,1\nz,1,1\nw,1,-1\n");
    assert_refused(shell("planted theory --samples votes.csv"), "votes alone");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_fixed_keys_hold_the_reference_values),
        cmocka_unit_test(each_regime_and_range_is_put_in_words),
        cmocka_unit_test(a_file_is_judged_by_its_estimated_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
