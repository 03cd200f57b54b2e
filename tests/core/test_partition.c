// Partitions compared, against brute force.
#include <gsl/gsl_permutation.h>

#include "graph/difference.h"
#include "support/test.h"

enum { MOST = 6, N = 40 };

static size_t most_agreeing(const Answer *truth, const Answer *answer)
{
    size_t best = 0;
    gsl_permutation *pairing = gsl_permutation_calloc(MOST);
    do {
        size_t agreeing = 0;
        for (size_t v = 0; v < N; v++) {
            agreeing +=
                truth->labels[v] && pairing->data[truth->labels[v] - 1] + 1 == answer->labels[v];
        }
        best = agreeing > best ? agreeing : best;
    } while (gsl_permutation_next(pairing) == GSL_SUCCESS);
    gsl_permutation_free(pairing);
    return best;
}

static double rand_index_by_pairs(const Label *truth, const Label *found)
{
    double pairs[2][2] = {{0}};
    for (size_t u = 0; u < N; u++) {
        for (size_t v = 0; v < u; v++) {
            pairs[truth[u] == truth[v]][found[u] && found[u] == found[v]] += truth[u] && truth[v];
        }
    }
    return 2 * (pairs[1][1] * pairs[0][0] - pairs[1][0] * pairs[0][1]) /
           ((pairs[1][1] + pairs[1][0]) * (pairs[1][0] + pairs[0][0]) +
            (pairs[1][1] + pairs[0][1]) * (pairs[0][1] + pairs[0][0]));
}

static void draw_labels(Answer *answer, Pool *pool, Rng *rng)
{
    require(answer_make_groups(answer, pool, N, 1 + rng_below(rng, MOST)));
    for (size_t v = 0; v < N; v++) {
        answer->labels[v] = (Label)rng_below(rng, answer->group_count + 1);
    }
}

static void the_matching_and_the_rand_index_are_those_of_brute_force(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 400; seed++) {
        Rng rng = rng_make(seed, STREAM_TRUTH, 0);
        Pool pool = {0};
        Answer truth, answer;
        draw_labels(&truth, &pool, &rng);
        draw_labels(&answer, &pool, &rng);
        Difference difference;
        require(difference_find(&difference, &pool, &truth, &answer, 0, DIFFERENCE_FINAL));
        assert_int_equal(difference.total - difference.missed, most_agreeing(&truth, &answer));
        assert_near(difference_rand_index(&truth, &answer),
                    rand_index_by_pairs(truth.labels, answer.labels), 1e-6);
        pool_free(&pool);
    }
}

static void two_sides_are_matched_with_the_two_groups_that_they_hold(void **state)
{
    (void)state;
    const Answer truth = {
        .kind = ANSWER_LABELS, .n = 6, .labels = (Label[]){3, 3, 2, 1, 1, 0}, .group_count = 3};
    const Answer answer = {.kind = ANSWER_LABELS, .n = 6, .sides = (int8_t[]){1, 1, 1, -1, -1, 1}};
    Pool pool = {0};
    Difference difference;
    require(difference_find(&difference, &pool, &truth, &answer, 0, DIFFERENCE_FINAL));
    assert_int_equal(difference.missed, 1);
    assert_int_equal(difference.misplaced[0], 2);
    assert_int_equal(label_side(difference_due(&difference, &truth, 0)), 1);
    assert_int_equal(difference_due(&difference, &truth, 2), 0);
    pool_free(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_matching_and_the_rand_index_are_those_of_brute_force),
        cmocka_unit_test(two_sides_are_matched_with_the_two_groups_that_they_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
