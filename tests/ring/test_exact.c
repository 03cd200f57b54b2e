#include "ring/common/estimators.h"
#include "ring/exact/branch_and_bound.h"
#include "support/ring_case.h"
#include "support/test.h"

static double brute_force(const Scoring *scoring, size_t n)
{
    const Band *band = &scoring->band;
    const bool ring = band->shape == SHAPE_RING;
    double pair[16][16];
    Vertex order[16];
    for (Vertex u = 0; u < n; u++) {
        order[u] = u;
        for (Vertex v = 0; v < n; v++) {
            pair[u][v] = score_pair(scoring, u, v);
        }
    }
    double best = -INFINITY;
    do {
        double score = 0;
        for (size_t lag = 1; lag <= band->reach; lag++) {
            for (size_t p = 0; p < (ring ? n : n - lag); p++) {
                score +=
                    band->lag[lag] * pair[order[p]][order[p + lag < n ? p + lag : p + lag - n]];
            }
        }
        best = fmax(best, score);
    } while (next_order(order, n) && (!ring || order[0] == 0));
    return best;
}

static double solve(RingCase *ring)
{
    const Stage *stage = ring_case_solve(ring, &exact_algorithm, false);
    assert_contains(stage->reason, "proved");
    return score_answer(&ring->problem.scoring, &stage->answer);
}

static void equals_brute_force_up_to_nine(void **state)
{
    (void)state;
    size_t seed = 0;
    for (size_t n = 3; n <= 9; n++) {
        for (size_t k = 1; 2 * k < n; k++) {
            for (size_t variety = 0; variety < (test_thorough() ? 210
                                                : n < 9         ? 28
                                                                : 14);
                 variety++) {
                RingCase *ring = ring_case_draw(varied_ring(n, k, variety % 2, variety), ++seed);
                if (variety % 4 >= 2) {
                    ring_case_taper(ring);
                }
                assert_true(fabs(solve(ring) - brute_force(&ring->problem.scoring, n)) < 1e-4);
                ring_case_free(ring);
            }
        }
    }
}

// Local search finds most small optima before any branching, so this walks the tree alone.
static void the_tree_alone_finds_the_optimum(void **state)
{
    (void)state;
    for (size_t variety = 0; variety < (test_thorough() ? 840 : 84); variety++) {
        const size_t n = 10 + variety % 4;
        RingCase *ring =
            ring_case_draw(varied_ring(n, 1 + variety % 3, variety / 4 % 2, variety), variety);
        Branching *tree = branching_make(&ring->problem, &ring->pool, NULL);
        branching_search(tree, 0);
        const double found = branching_log_likelihood(tree, branching_incumbent(tree)->score);
        assert_true(fabs(found - solve(ring)) < 1e-4);
        ring_case_free(ring);
    }
}

// The seed changes the incumbent that the search starts with, and may not change where it ends.
static void finishes_sixteen_vertices_of_noise(void **state)
{
    (void)state;
    for (size_t k = 1; k <= 7; k += test_thorough() ? 1 : 3) {
        RingCase *ring = ring_case_draw(gaussian_ring(16, k, SHAPE_RING, 0.01), k);
        const double score = solve(ring);
        assert_true(score >= score_answer(&ring->problem.scoring, &ring->truth));
        ring->problem.tuning.seed = 99;
        assert_true(fabs(solve(ring) - score) < 1e-6);
        ring_case_free(ring);
    }
}

static void refuses_what_it_might_not_finish(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(gaussian_ring(60, 3, SHAPE_RING, 3), 1);
    Error error;
    assert_false(exact_algorithm.accepts(&ring->problem, &error));
    assert_contains(error.text, "at most 18 vertices");
    ring_case_free(ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_brute_force_up_to_nine),
        cmocka_unit_test(the_tree_alone_finds_the_optimum),
        cmocka_unit_test(finishes_sixteen_vertices_of_noise),
        cmocka_unit_test(refuses_what_it_might_not_finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
