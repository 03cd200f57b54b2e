// Belief propagation against enumeration, known limits, and the graphs that mislead simpler models.
#include <gsl/gsl_randist.h>

#include "graph/difference.h"
#include "graph/edge_list.h"
#include "ising/belief/messages.h"
#include "ising/model/degree_corrected.h"
#include "support/communities.h"
#include "support/test.h"

static double share_right(Community *community)
{
    Difference difference;
    const Stage *stage = community_solve(community, &ising_belief);
    require(difference_count(&difference, &community->truth, &stage->answer, 0));
    community_free(community);
    return 1 - (double)difference.missed / (double)difference.total;
}

// `signal` is 1 at the detectability threshold.
static Community *draw_sparse(size_t n, size_t groups, double degree, double signal, uint64_t seed)
{
    const double correlation = sqrt(signal / degree);
    const Sibm model = {n,
                        degree * (1 + (groups - 1) * correlation) / log(n),
                        degree * (1 - correlation) / log(n),
                        0.1,
                        1,
                        1};
    Community *community = community_draw((Sibm){2, 0, 0, 0, 0, 1}, seed);
    community->names = (Names){0};
    require(names_number(&community->names, &community->pool, n, 1));
    require(sibm_draw(&model, groups, seed, &community->pool, &community->graph, &community->truth,
                      NULL, NULL));
    community->problem.n = n;
    community->problem.sibm = model;
    community->problem.communities = groups;
    return community;
}

static EdgeList edges_of(const Community *community, Pool *pool)
{
    EdgeList list = {0};
    for (Vertex u = 0; u < community->problem.n; u++) {
        const Row row = weights_row(&community->graph, u);
        for (size_t i = 0; i < row.count && row_column(row, i) < u; i++) {
            require(edge_list_add(&list, pool, (Edge){u, row_column(row, i), 1}));
        }
    }
    return list;
}

// The first `known` vertices have true sides, half of them each.
static Community *halved(size_t n, size_t known, EdgeList list)
{
    Community *community = community_from_edges(n, list.edges, list.count);
    for (size_t v = 0; v < known; v++) {
        community->truth.sides[v] = v < known / 2 ? 1 : -1;
    }
    return community;
}

// On a tree the messages are exact, given the field of the missing edges on each vertex.
static void beliefs_on_a_tree_are_the_exact_marginals(void **state)
{
    (void)state;
    enum { N = 8, Q = 3, STATES = 6561 };
    const Edge edges[] = {{0, 1, 1}, {1, 2, 1}, {1, 3, 1}, {3, 4, 1}, {3, 5, 1}, {3, 6, 1}};
    Community *tree = community_from_edges(N, edges, COUNT_OF(edges));
    MessageGraph graph;
    Messages messages;
    require(message_graph_make(&graph, &tree->pool, &tree->problem, Q));
    require(messages_make(&messages, &tree->pool, &graph, Q));
    BlockModel *model = &messages.model;
    block_model_count(model, &tree->graph, NULL, (Partition){(Label[]){1, 1, 2, 3, 3, 3, 2, 2}, Q});
    for (size_t i = 0; i < N * Q; i++) {
        messages_belief(&messages, i / Q)[i % Q] = 1.0F / Q;
    }
    messages_begin(&messages);
    messages.multiplicity = 1;
    double fields[N][Q];
    for (size_t i = 0; i < 300 * N; i++) {
        messages_update(&messages, i % N, i % N + 1);
        for (size_t r = 0; r < Q; r++) {
            fields[graph.vertices[i % N]][r] = messages.terms[r].from_sizes;
        }
    }
    double marginals[N][Q] = {{0}};
    double total = 0;
    for (size_t code = 0; code < STATES; code++) {
        size_t groups[N];
        double weight = 1;
        for (size_t v = 0, rest = code; v < N; v++, rest /= Q) {
            groups[v] = rest % Q;
            weight *= exp(fields[v][groups[v]]);
        }
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            const BlockGroup *u = &model->groups[groups[edges[i].u]];
            const BlockGroup *v = &model->groups[groups[edges[i].v]];
            weight *= u == v ? u->rate : u->outward * v->outward;
        }
        total += weight;
        for (size_t v = 0; v < N; v++) {
            marginals[v][groups[v]] += weight;
        }
    }
    for (size_t i = 0; i < N * Q; i++) {
        assert_near(messages_belief(&messages, i / Q)[i % Q],
                    marginals[graph.vertices[i / Q]][i % Q] / total, 1e-4);
    }
    community_free(tree);
}

static void the_score_of_two_sides_is_karrer_and_newmans(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Community *graph = community_two_blocks(60, 2 * seed, 0.3, 0.02 * seed, seed);
        assert_near(community_score(graph, graph->truth.sides),
                    blocks_score(blocks_count(&graph->graph, graph->truth.sides)), 1e-6);
        community_free(graph);
    }
}

// At mean degree 8 and 1.5 times the threshold, no method gets more than about 78% right. The mean
// belief must be what is really right, or the beliefs would claim too much.
static void sparse_graphs_are_solved_to_the_limit_and_beliefs_are_calibrated(void **state)
{
    (void)state;
    const size_t draws = test_thorough() ? 30 : 3;
    double right = 0;
    double believed = 0;
    for (uint64_t seed = 1; seed <= draws; seed++) {
        Community *graph = draw_sparse(10000, 2, 8, 1.5, seed);
        const Stage *stage = community_solve(graph, &ising_belief);
        for (size_t v = 0; v < 10000; v++) {
            believed += stage->beliefs[v].chance / 1e4 / draws;
        }
        right += share_right(graph) / draws;
    }
    assert_near(right, 0.785, 0.015);
    assert_near(believed, right, 0.015);
}

static void the_number_of_groups_is_found(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < (test_thorough() ? 80 : 8); seed++) {
        const size_t groups = 1 + seed % 8;
        Community *graph = draw_sparse(1000, groups, 14, groups > 1 ? 2.5 : 0, seed);
        graph->problem.communities = COMMUNITIES_AUTO;
        assert_int_equal(community_solve(graph, &ising_belief)->answer.group_count, groups);
        community_free(graph);
    }
}

static void two_sides_of_many_groups_say_so(void **state)
{
    (void)state;
    Community *graph = draw_sparse(400, 5, 20, 8, 1);
    graph->problem.communities = 0;
    assert_contains(community_solve(graph, &ising_belief)->reason, "about 5 groups");
    community_free(graph);
    graph = draw_sparse(400, 2, 20, 8, 1);
    assert_null(strstr(community_solve(graph, &ising_belief)->reason, "more than"));
    community_free(graph);
}

static void idle_weights_and_cliques_do_no_harm(void **state)
{
    (void)state;
    enum { N = 600 };
    for (uint64_t seed = 0; seed < (test_thorough() ? 40 : 4); seed++) {
        Pool pool = {0};
        Community *plain = community_two_blocks(N, N / 2, 0.055, 0.012, seed);
        EdgeList list = edges_of(plain, &pool);
        assert_true(share_right(plain) > 0.98);
        Rng rng = rng_make(seed, STREAM_SIGNAL, 0);
        const gsl_rng source = rng_as_gsl(&rng);
        const size_t clique = seed % 4 < 2 ? 0 : seed % 4 == 2 ? 12 : 90;
        for (size_t i = 0; clique == 0 && i < list.count; i++) {
            list.edges[i].value = seed % 2 ? gsl_ran_lognormal(&source, 0, 2.5) : i == 99 ? 1e4 : 1;
        }
        for (Vertex u = 0; u < clique * clique; u++) {
            require(u / clique >= u % clique ||
                    edge_list_add(&list, &pool, (Edge){N + u / clique, N + u % clique, 1}));
        }
        assert_true(share_right(halved(N + clique, N, list)) > 0.98);
        pool_free(&pool);
    }
}

static void two_meshes_part_at_their_bridge(void **state)
{
    (void)state;
    for (Vertex side = 8; side <= (test_thorough() ? 80 : 32); side += 12) {
        Pool pool = {0};
        EdgeList list = {0};
        const Vertex half = side * side;
        for (Vertex v = 0; v < 2 * half; v++) {
            require(v % side == 0 || edge_list_add(&list, &pool, (Edge){v - 1, v, 1}));
            require(v % half < side || edge_list_add(&list, &pool, (Edge){v - side, v, 1}));
        }
        require(edge_list_add(&list, &pool, (Edge){side + 2, half + half / 2 + 3, 1}));
        require(edge_list_add(&list, &pool, (Edge){half - 1, half, 1}));
        assert_true(share_right(halved(2 * half, 2 * half, list)) > 0.99);
        pool_free(&pool);
    }
}

// Every pair is joined, and vertices differ a hundredfold in strength.
static void weights_alone_can_tell_the_groups(void **state)
{
    (void)state;
    enum { N = 120 };
    const double scales[] = {1e-30, 1, 1e30};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        Pool pool = {0};
        EdgeList list = {0};
        for (Vertex u = 0; u < N; u++) {
            for (Vertex v = 0; v < u; v++) {
                const double strength =
                    exp(4.6 * (rng_unit(rng_mix(u + 1)) + rng_unit(rng_mix(v + 1))));
                const double noise = 0.2 + rng_unit(pair_hash(i, u, v));
                const double weight =
                    scales[i] * strength * noise * (2 * u / N == 2 * v / N ? 1.5 : 1);
                require(edge_list_add(&list, &pool, (Edge){u, v, weight}));
            }
        }
        assert_true(share_right(halved(N, N, list)) > 0.98);
        pool_free(&pool);
    }
}

static void dense_and_unequal_sides_are_found(void **state)
{
    (void)state;
    assert_true(share_right(community_two_blocks(300, 150, 0.58, 0.44, 1)) > 0.96);
    assert_true(share_right(community_two_blocks(300, 150, 0.95, 0.85, 1)) > 0.96);
    assert_true(share_right(community_two_blocks(400, 40, 0.25, 0.04, 1)) > 0.98);
}

static void drawn_groups_are_equal_and_have_their_rates(void **state)
{
    (void)state;
    for (size_t n = 1001; n < 4000; n += 2000) {
        Community *graph = draw_sparse(n, 3, 30, 6, n);
        BlockModel model = {.groups = (BlockGroup[3]){{0}}};
        block_model_count(&model, &graph->graph, NULL, answer_partition(&graph->truth, NULL));
        for (size_t r = 0; r < 3; r++) {
            const BlockGroup *group = &model.groups[r];
            const double inside =
                graph->problem.sibm.a * sibm_scale(n) * group->size * (group->size - 1);
            const double across =
                graph->problem.sibm.b * sibm_scale(n) * group->size * (n - group->size);
            assert_near(group->size, n / 3.0, 0.7);
            assert_near(group->inside, inside, 4 * sqrt(2 * inside));
            assert_near(group->degree - group->inside, across, 4 * sqrt(across));
        }
        community_free(graph);
    }
}

// Tiny graphs of every kind, with every number of groups: stepping gives what solving does.
static void small_graphs_step_as_they_solve(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < (test_thorough() ? 2000 : 90); seed++) {
        Pool pool = {0};
        Rng rng = rng_make(seed, STREAM_TRIAL, 0);
        const size_t n = 2 + rng_below(&rng, 14);
        EdgeList list = {0};
        require(edge_list_add(&list, &pool, (Edge){0, 1, 1}));
        for (size_t i = rng_below(&rng, 4 * n); i > 0; i--) {
            const Edge edge = {rng_below(&rng, n), rng_below(&rng, n),
                               1 + seed % 2 * rng_below(&rng, 5)};
            require(edge_list_add(&list, &pool, edge));
        }
        Community *graph = community_from_edges(n, list.edges, list.count);
        graph->problem.communities = seed % 3 ? rng_below(&rng, n + 1) : COMMUNITIES_AUTO;
        graph->problem.tuning.sweeps = 12;
        Stage solved;
        require(stage_clone(&solved, &pool, community_solve(graph, &ising_belief)));
        const Stage *stage = community_open(graph, &ising_belief);
        while (stage->status == RUN_GOING) {
            timeline_seek(graph->timeline, stage->moves + 1, NULL);
            assert_null(strstr(timeline_move(graph->timeline)->sentence, "nan"));
        }
        assert_int_equal(stage->moves, solved.moves);
        for (Vertex v = 0; v < n; v++) {
            assert_int_equal(answer_label(&stage->answer, v), answer_label(&solved.answer, v));
            assert_in_range(answer_label(&stage->answer, v), 1, stage->answer.group_count);
            assert_true(stage->beliefs[v].chance > 0 && stage->beliefs[v].chance <= 1);
        }
        community_free(graph);
        pool_free(&pool);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(beliefs_on_a_tree_are_the_exact_marginals),
        cmocka_unit_test(the_score_of_two_sides_is_karrer_and_newmans),
        cmocka_unit_test(sparse_graphs_are_solved_to_the_limit_and_beliefs_are_calibrated),
        cmocka_unit_test(the_number_of_groups_is_found),
        cmocka_unit_test(two_sides_of_many_groups_say_so),
        cmocka_unit_test(idle_weights_and_cliques_do_no_harm),
        cmocka_unit_test(two_meshes_part_at_their_bridge),
        cmocka_unit_test(weights_alone_can_tell_the_groups),
        cmocka_unit_test(dense_and_unequal_sides_are_found),
        cmocka_unit_test(drawn_groups_are_equal_and_have_their_rates),
        cmocka_unit_test(small_graphs_step_as_they_solve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
