#include "ring/common/estimators.h"
#include "ring/lp/simplex.h"
#include "support/ring_case.h"
#include "support/test.h"

#ifdef HAVE_GLPK

#include <glpk.h>

// The whole programme, with every pair and no pricing, by GLPK's own branch and bound. A line is
// stated differently too: degrees from k to 2k, and the number of edges fixed.
static double full_optimum(const Problem *problem, bool whole)
{
    const int n = (int)problem->n;
    const int k = (int)problem->scoring.band.k;
    const bool line = problem->scoring.band.shape == SHAPE_LINE;
    const int edges = k * n - (line ? k * (k + 1) / 2 : 0);
    glp_prob *programme = glp_create_prob();
    glp_term_out(GLP_OFF);
    glp_set_obj_dir(programme, GLP_MAX);
    glp_add_rows(programme, n + 1);
    glp_set_row_bnds(programme, n + 1, GLP_FX, edges, edges);
    for (int u = 0; u < n; u++) {
        glp_set_row_bnds(programme, u + 1, line ? GLP_DB : GLP_FX, line ? k : 2 * k, 2 * k);
        for (int v = 0; v < u; v++) {
            const int column = glp_add_cols(programme, 1);
            glp_set_col_kind(programme, column, GLP_BV);
            glp_set_obj_coef(programme, column, score_pair(&problem->scoring, u, v));
            glp_set_mat_col(programme, column, 3, (int[]){0, u + 1, v + 1, n + 1},
                            (double[]){0, 1, 1, 1});
        }
    }
    assert_int_equal(glp_simplex(programme, NULL), 0);
    assert_int_equal(whole ? glp_intopt(programme, NULL) : 0, 0);
    const double optimum = whole ? glp_mip_obj_val(programme) : glp_get_obj_val(programme);
    glp_free_env();
    return optimum;
}

// Every vertex's heaviest pairs are with these few, which can take only 2k each.
static void add_hubs(RingCase *ring, size_t count)
{
    for (Vertex hub = 0; hub < count; hub++) {
        for (Vertex v = hub + 1; v < ring->problem.n; v++) {
            const float more = ring->problem.scoring.likelihood.slope < 0 ? -9 : 9;
            const Edge edge = {hub, v, weights_at(&ring->weights, hub, v) + more};
            assert_true(weights_set(&ring->weights, &ring->pool, edge, NULL));
        }
    }
}

// Returns how many edges are halves.
static size_t check_degrees(const Problem *problem, const Answer *answer)
{
    const double k = (double)problem->scoring.band.k;
    const bool line = problem->scoring.band.shape == SHAPE_LINE;
    double degrees[1000] = {0};
    double total = 0;
    size_t halves = 0;
    for (size_t i = 0; i < answer->edge_count; i++) {
        const Edge edge = answer->edges[i];
        assert_true(edge.value == 1 || edge.value == 0.5);
        degrees[edge.u] += edge.value;
        degrees[edge.v] += edge.value;
        total += edge.value;
        halves += edge.value < 1;
    }
    for (size_t v = 0; v < problem->n; v++) {
        assert_true(degrees[v] <= 2 * k && degrees[v] >= (line ? k : 2 * k));
    }
    assert_true(total == k * (double)problem->n - (line ? k * (k + 1) / 2 : 0));
    return halves;
}

// Returns the score.
static double check_optimum(RingCase *ring, bool whole)
{
    const Stage *stage = ring_case_solve(ring, whole ? &ilp_algorithm : &lp_algorithm, false);
    const size_t halves = check_degrees(&ring->problem, &stage->answer);
    const double score = score_answer(&ring->problem.scoring, &stage->answer);
    assert_true(!whole || halves == 0);
    assert_true(fabs(score - full_optimum(&ring->problem, whole)) < 1e-5 + 1e-7 * fabs(score));
    return score;
}

static void reach_optima(bool hubs)
{
    const size_t cases = test_thorough() ? 2100 : 126;
    size_t gaps = 0;
    for (size_t i = 0; i < cases; i++) {
        const size_t k = 1 + i / 2 % 3;
        const size_t n = 2 * k + 1 + i * 11 % 34;
        RingCase *ring = ring_case_draw(varied_ring(n, k, i / 7 % 2, i), i);
        add_hubs(ring, hubs ? n / 3 : 0);
        const double fractional = check_optimum(ring, false);
        gaps += check_optimum(ring, true) < fractional - 1e-4;
        ring_case_free(ring);
    }
    print_message("%zu instances, %zu with an integrality gap\n", cases, gaps);
    assert_true(gaps > 0);
}

static void reach_the_full_optimum(void **state)
{
    (void)state;
    reach_optima(false);
}

static void reach_the_full_optimum_with_hubs(void **state)
{
    (void)state;
    reach_optima(true);
}

static size_t count_moves(RingCase *ring, const Algorithm *algorithm, const char *words)
{
    const uint64_t moves = ring_case_solve(ring, algorithm, true)->moves;
    size_t count = 0;
    for (uint64_t step = 1; step <= moves; step++) {
        timeline_seek(ring->timeline, step, NULL);
        count += strstr(timeline_move(ring->timeline)->sentence, words) != NULL;
    }
    return count;
}

// Points on a plane make many odd cycles.
static void odd_sets_close_the_gap(void **state)
{
    (void)state;
    enum { POINTS = 31 };
    size_t rounds = 0;
    for (size_t seed = 0; seed < (test_thorough() ? 600 : 40); seed++) {
        RingCase *ring =
            ring_case_draw(gaussian_ring(POINTS, 1 + seed % 3 / 2, seed % 2, 0.01), seed);
        Rng rng = rng_make(seed, STREAM_TRIAL, 0);
        double x[POINTS], y[POINTS];
        for (size_t u = 0; u < POINTS; u++) {
            x[u] = pow(rng_uniform(&rng), 3) + (double)(u % 3);
            y[u] = pow(rng_uniform(&rng), 3);
            for (size_t v = 0; v < u; v++) {
                ring->weights.dense[v * POINTS + u] =
                    (float)(-100 * hypot(x[u] - x[v], y[u] - y[v]));
            }
        }
        weights_mirror(&ring->weights);
        check_optimum(ring, true);
        rounds += count_moves(ring, &ilp_algorithm, "forbidden");
        ring_case_free(ring);
    }
    assert_true(rounds > 20);
}

// Vertices short of edges must pair up among themselves, which the first shortlist seldom foresees.
static void pricing_finds_the_pairs_left_out(void **state)
{
    (void)state;
    size_t rounds = 0;
    for (size_t seed = 0; seed < (test_thorough() ? 100 : 8); seed++) {
        RingModel model = small_world_ring(120, 2, seed % 2, 0.3);
        model.missing = 0.1;
        RingCase *ring = ring_case_draw(model, seed);
        check_optimum(ring, false);
        rounds += count_moves(ring, &lp_algorithm, "shortlist gains");
        ring_case_free(ring);
    }
    assert_true(rounds > 3);
}

// Two triangles of halves with three whole rungs weigh 18; no whole answer has more than 17.
static void a_prism_has_half_edges(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(gaussian_ring(6, 1, SHAPE_RING, 1), 1);
    const Edge prism[] = {{0, 1, 1}, {1, 2, 1}, {0, 2, 1}, {3, 4, 1}, {4, 5, 1},
                          {3, 5, 1}, {0, 3, 5}, {1, 4, 5}, {2, 5, 5}};
    assert_true(weights_from_edges(&ring->weights, &ring->pool, 6, prism, 9, NULL));
    const double offset = 6 * ring->problem.scoring.likelihood.offset;
    assert_true(fabs(check_optimum(ring, false) - offset - 18) < 1e-9);
    assert_true(fabs(check_optimum(ring, true) - offset - 17) < 1e-9);
    ring_case_free(ring);
}

// Neither the unit of the weights nor one enormous weight may change the other edges.
static void the_scale_of_the_weights_does_not_matter(void **state)
{
    (void)state;
    const float factors[] = {1, 0x1p-70F, 0x1p70F, 1, 1, 1};
    const float outliers[] = {100, 100, 100, 1e6F, 1e12F, 1e30F};
    Answer first;
    Pool pool = {0};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        RingCase *ring = ring_case_draw(gaussian_ring(80, 2, SHAPE_RING, 1), 1);
        ring->problem.scoring.likelihood =
            likelihood_make(FAMILY_EMPIRICAL, factors[i], 0, factors[i]);
        assert_true(weights_set(&ring->weights, &ring->pool, (Edge){3, 4, outliers[i]}, NULL));
        for (size_t j = 0; j < 80 * 80; j++) {
            ring->weights.dense[j] *= factors[i];
        }
        const Answer *answer = &ring_case_solve(ring, &ilp_algorithm, false)->answer;
        if (i == 0) {
            answer_clone(&first, &pool, answer);
        }
        assert_memory_equal(answer->order, first.order, 80 * sizeof(Vertex));
        ring_case_free(ring);
    }
    pool_free(&pool);
}

// Among tied weights an odd cycle can move at no cost through hundreds of vertices.
static void large_tied_instances_finish(void **state)
{
    (void)state;
    RingModel gappy = small_world_ring(300, 3, SHAPE_LINE, 0.4);
    gappy.missing = 0.1;
    RingCase *rings[] = {ring_case_draw(small_world_ring(1000, 4, SHAPE_RING, 0.3), 2),
                         ring_case_draw(small_world_ring(1000, 2, SHAPE_RING, 0.5), 7),
                         ring_case_draw(gappy, 7),
                         ring_case_draw(poisson_ring(300, 2, SHAPE_RING, 2, 0.01), 82)};
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        const Problem *problem = &rings[i]->problem;
        const double bound = score_answer(&problem->scoring,
                                          &ring_case_solve(rings[i], &lp_algorithm, false)->answer);
        const Answer *answer = &ring_case_solve(rings[i], &ilp_algorithm, false)->answer;
        const double score = score_answer(&problem->scoring, answer);
        assert_int_equal(check_degrees(problem, answer), 0);
        assert_true(score <= bound + 1e-6);
        assert_true(score >= bound - 2 * problem->scoring.likelihood.slope);
        ring_case_free(rings[i]);
    }
}

static bool name_a_row_twice(Simplex *simplex, void *context)
{
    (void)context;
    simplex_add_row(simplex, 1, true, NULL, 0);
    simplex_add_column(simplex, 1, 1, false, (size_t[]){0, 0}, 2);
    return true;
}

static void a_fault_in_glpk_is_an_error(void **state)
{
    (void)state;
    Error error;
    assert_false(simplex_with(name_a_row_twice, NULL, &error));
    assert_contains(error.text, "GLPK");
    a_prism_has_half_edges(NULL);
}

#else

static void the_package_is_named(void **state)
{
    (void)state;
    RingCase *ring = ring_case_draw(gaussian_ring(10, 1, SHAPE_RING, 1), 1);
    Error error;
    assert_false(lp_algorithm.accepts(&ring->problem, &error));
    assert_contains(error.text, "libglpk-dev");
    ring_case_free(ring);
}

#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
#ifdef HAVE_GLPK
        cmocka_unit_test(reach_the_full_optimum),
        cmocka_unit_test(reach_the_full_optimum_with_hubs),
        cmocka_unit_test(odd_sets_close_the_gap),
        cmocka_unit_test(pricing_finds_the_pairs_left_out),
        cmocka_unit_test(a_prism_has_half_edges),
        cmocka_unit_test(the_scale_of_the_weights_does_not_matter),
        cmocka_unit_test(large_tied_instances_finish),
        cmocka_unit_test(a_fault_in_glpk_is_an_error),
#else
        cmocka_unit_test(the_package_is_named),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
