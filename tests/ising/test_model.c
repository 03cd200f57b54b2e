// Drawing the block model, estimating it, and scoring sides.

#include "ising/model/degree_corrected.h"
#include "ising/model/majority_vote.h"
#include "support/communities.h"
#include "support/test.h"

static void check_drawn(size_t n, double a, double b)
{
    Community *community = community_draw((Sibm){n, a, b, 0.1, 0, 1}, n);
    const int8_t *sides = community->truth.sides;
    assert_int_equal(majority_plus(sides, n), n / 2);
    double counts[2] = {0};
    double early = 0;
    for (Vertex u = 0; u < n; u++) {
        const Row row = neighbours_of(&community->graph, u);
        for (size_t i = 0; i < row.count; i++) {
            const Vertex v = row.columns[i];
            assert_true(v != u && (i == 0 || row.columns[i - 1] < v));
            assert_true(weights_at(&community->graph, v, u) == 1);
            counts[sides[u] == sides[v]] += 0.5;
            early += u < n / 2 ? 0.5 : 0;
        }
    }
    const double half = (double)n / 2;
    const double within = half * (half - 1) * a * log(n) / n;
    const double across = half * half * b * log(n) / n;
    assert_near(counts[1], within, 4 * sqrt(within) + 1e-3);
    assert_near(counts[0], across, 4 * sqrt(across) + 1e-3);
    assert_near(early, (counts[0] + counts[1]) / 2, 3 * sqrt(within + across) + 1e-3);
    community_free(community);
}

static void graphs_have_the_right_edges(void **state)
{
    (void)state;
    const size_t sizes[] = {60, SIBM_COUPLED_VERTICES, SIBM_COUPLED_VERTICES + 2, 6000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        check_drawn(sizes[i], 12, 3);
        check_drawn(sizes[i], 2, 0);
        check_drawn(sizes[i], 0, 0);
        check_drawn(sizes[i], 1e-300, 5);
    }
    check_drawn(2, 1, 1);
    check_drawn(1600, 1600 / log(1600) * (1 - 1e-15), 1);
}

static void one_seed_keeps_the_truth_and_the_noise(void **state)
{
    (void)state;
    const size_t sizes[] = {300, 3000};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const size_t n = sizes[i];
        Community *weak = community_draw((Sibm){n, 6, 3, 0.1, 0, 1}, 9);
        Community *strong = community_draw((Sibm){n, 9, 4, 0.1, 0, 1}, 9);
        Community *other = community_draw((Sibm){n, 6, 3, 0.1, 0, 1}, 10);
        assert_memory_equal(weak->truth.sides, strong->truth.sides, n);
        assert_true(community_wrong(weak, other->truth.sides) > n / 3);
        for (Vertex u = 0; u < n && n <= SIBM_COUPLED_VERTICES; u++) {
            for (Vertex v = 0; v < u; v++) {
                assert_true(weights_at(&weak->graph, u, v) <= weights_at(&strong->graph, u, v));
            }
        }
        community_free(weak);
        community_free(strong);
        community_free(other);
    }
}

static void impossible_models_are_refused(void **state)
{
    (void)state;
    const struct {
        Sibm model;
        const char *cause;
    } cases[] = {
        {{.n = 101, .a = 4, .b = 1}, "even"},
        {{.n = 0, .a = 4, .b = 1}, "even"},
        {{.n = 20, .a = 16, .b = 1}, "a = 16"},
        {{.n = 100, .a = 4, .b = -1}, "b = -1"},
        {{.n = 100, .a = NAN, .b = 1}, "probability"},
        {{.n = 1000000000, .a = 4, .b = 1}, "limit"},
        {{.n = 10000000, .a = 100000, .b = 1}, "memory"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Pool pool = {0};
        Weights graph;
        Answer truth;
        Error error;
        assert_false(sibm_draw(&cases[i].model, 0, 1, &pool, &graph, &truth, NULL, &error));
        assert_contains(error.text, cases[i].cause);
        pool_free(&pool);
    }
}

static void estimates_find_a_and_b(void **state)
{
    (void)state;
    // The second is dense enough for its triangles to be sampled.
    const Sibm models[] = {{4000, 16, 4, 0.1, 0, 1}, {2000, 90, 30, 0.1, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        Community *community = community_draw(models[i], 1);
        Sibm found;
        assert_true(sibm_estimate(&community->graph, &found, NULL));
        assert_near(found.a, models[i].a, 0.03 * models[i].a);
        assert_near(found.b, models[i].b, 0.03 * models[i].a);
        community_free(community);
    }
}

static void estimates_stay_sane_where_the_formula_fails(void **state)
{
    (void)state;
    const double chances[][2] = {{1, 0}, {0, 1}, {1, 1}, {0.02, 0}, {1, 0.9}};
    for (size_t i = 0; i < 2 * COUNT_OF(chances); i++) {
        Community *community =
            community_two_blocks(60, i % 2 ? 30 : 50, chances[i / 2][0], chances[i / 2][1], 1);
        const Sibm *model = &community->problem.sibm;
        assert_true(model->a >= model->b && model->b > 0);
        assert_true(model->a * sibm_scale(60) <= 1);
        assert_true(model->beta > 0 && isfinite(model->alpha));
        community_free(community);
    }
    Community *empty = community_draw((Sibm){10, 0, 0, 0.1, 0, 1}, 1);
    assert_false(sibm_estimate(&empty->graph, &empty->problem.sibm, NULL));
    community_free(empty);
}

static void scores_match_closed_forms(void **state)
{
    (void)state;
    // Two cliques of 10: knowing one end's side of any of the 90 edges tells the other's.
    Community *cliques = community_two_blocks(20, 10, 1, 0, 1);
    int8_t *sides = cliques->truth.sides;
    assert_near(community_score(cliques, sides), 90 * M_LN2, 1e-4);
    assert_near(blocks_modularity(blocks_count(&cliques->graph, sides)), 0.5, 1e-6);
    memset(sides, -1, 20);
    assert_near(community_score(cliques, sides), 0, 1e-6);
    community_free(cliques);

    Community *bipartite = community_two_blocks(20, 10, 0, 1, 1);
    assert_near(community_score(bipartite, bipartite->truth.sides), -100 * M_LN2, 1e-4);
    community_free(bipartite);

    // Party-line polls of 3 against 9: the sides explain all the variance, 4 * 3 * 9 / 12 each.
    Community *polls = community_polls(12, 3, 5, 1, 1);
    assert_near(community_score(polls, polls->truth.sides), 5 * 9, 1e-6);
    community_free(polls);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graphs_have_the_right_edges),
        cmocka_unit_test(one_seed_keeps_the_truth_and_the_noise),
        cmocka_unit_test(impossible_models_are_refused),
        cmocka_unit_test(estimates_find_a_and_b),
        cmocka_unit_test(estimates_stay_sane_where_the_formula_fails),
        cmocka_unit_test(scores_match_closed_forms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
