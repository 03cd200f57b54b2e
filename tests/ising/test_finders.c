// `anneal`, `vote` and `revote`, on instances with known answers.

#include "ising/model/degree_corrected.h"
#include "ising/model/majority_vote.h"
#include "support/communities.h"
#include "support/instances.h"
#include "support/program.h"

static size_t wrong_after(Community *community, const Algorithm *algorithm)
{
    const int8_t *sides = community_solve(community, algorithm)->answer.sides;
    assert_null(memchr(sides, 0, community->problem.n));
    return community_wrong(community, sides);
}

static void weigh_edges(Community *community, double scale, double within)
{
    const Weights *graph = &community->graph;
    const int8_t *sides = community->truth.sides;
    for (Vertex v = 0; v < graph->n; v++) {
        for (size_t i = graph->row_start[v]; i < graph->row_start[v + 1]; i++) {
            const Vertex u = graph->columns[i];
            graph->values[i] =
                scale * (sides[u] == sides[v] ? within : 1) * (0.2 + rng_unit(pair_hash(1, u, v)));
        }
    }
}

static void anneal_finds_the_best_of_all_splits(void **state)
{
    (void)state;
    enum { N = 13 };
    size_t found = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Community *community = community_two_blocks(N, 2 + seed % 5, 0.6, 0.15, seed);
        weigh_edges(community, 1, 1);
        double best = 0;
        for (unsigned split = 0; split < 1U << (N - 1); split++) {
            int8_t sides[N];
            for (size_t v = 0; v < N; v++) {
                sides[v] = split >> v & 1 ? 1 : -1;
            }
            best = fmax(best, blocks_score(blocks_count(&community->graph, sides)));
        }
        const Stage *stage = community_solve(community, &ising_anneal);
        found += blocks_score(blocks_count(&community->graph, stage->answer.sides)) > best - 1e-5;
        community_free(community);
    }
    assert_in_range(found, 19, 20);
}

static void anneal_recovers_drawn_graphs(void **state)
{
    (void)state;
    const Sibm models[] = {
        {100, 16, 2, 0, 0, 1}, {2000, 10, 1.5, 0, 0, 1}, {20000, 16, 4, 0, 0, 1}};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        Community *community = community_draw(models[i], 1);
        assert_int_equal(wrong_after(community, &ising_anneal), 0);
        community_free(community);
    }
}

static void anneal_finds_unequal_sides(void **state)
{
    (void)state;
    const size_t small[] = {15, 30, 60, 100};
    for (size_t i = 0; i < 3 * COUNT_OF(small); i++) {
        const size_t size = small[i / 3];
        Community *community = community_two_blocks(300, size, 12.0 / size, 0.015, i);
        assert_in_range(wrong_after(community, &ising_anneal), 0, 1);
        community_free(community);
    }
}

// Every pair is joined, so only the weights tell the sides.
static void anneal_reads_weights_of_any_scale(void **state)
{
    (void)state;
    const double scales[] = {1e-30, 1, 1e30};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        Community *community = community_two_blocks(80, 30, 1, 1, 1);
        weigh_edges(community, scales[i], 1.8);
        assert_int_equal(wrong_after(community, &ising_anneal), 0);
        community_free(community);
    }
}

static void isolated_vertices_get_a_side_and_do_no_harm(void **state)
{
    (void)state;
    Edge edges[91] = {{0, 10, 1}};
    size_t count = 1;
    for (Vertex u = 0; u < 20; u++) {
        for (Vertex v = u / 10 * 10; v < u; v++) {
            edges[count++] = (Edge){u, v, 1};
        }
    }
    Community *community = community_from_edges(200, edges, count);
    memset(community->truth.sides, 1, 10);
    memset(community->truth.sides + 10, -1, 10);
    for (uint64_t seed = 1; seed <= 10; seed++) {
        community->problem.tuning.seed = seed;
        assert_int_equal(wrong_after(community, &ising_anneal), 0);
    }
    community_free(community);
}

static void a_start_is_never_made_worse(void **state)
{
    (void)state;
    Community *graph = community_two_blocks(400, 200, 0.03, 0.004, 1);
    graph->problem.tuning = (Tuning){.seed = 1, .effort = 1, .sweeps = 1, .start = &graph->truth};
    assert_true(community_score(graph, community_solve(graph, &ising_anneal)->answer.sides) >=
                community_score(graph, graph->truth.sides));
    community_free(graph);

    Community *polls = community_polls(60, 20, 30, 0.9, 1);
    polls->problem.tuning.start = &polls->truth;
    const Stage *stage = community_solve(polls, &ising_revote);
    assert_memory_equal(stage->answer.sides, polls->truth.sides, 60);
    assert_int_equal(stage->moves, 31);
    community_free(polls);
}

static void samplers_have_good_defaults_for_a_users_graph(void **state)
{
    (void)state;
    const double degrees[] = {8, 30, 100};
    for (size_t i = 0; i < COUNT_OF(degrees); i++) {
        Community *community =
            community_two_blocks(400, 200, degrees[i] / 200, degrees[i] / 2000, 1);
        assert_in_range(wrong_after(community, &ising_gibbs), 0, 4);
        assert_in_range(wrong_after(community, &ising_metropolis), 0, 4);
        community_free(community);
    }
}

static void vote_follows_the_paper(void **state)
{
    (void)state;
    const int8_t table[3][5] = {{1, 1, -1, -1, 0}, {-1, -1, 1, -1, 1}, {-1, 1, -1, -1, 0}};
    Community *community = community_polls(5, 2, 3, 1, 1);
    memcpy(community->votes.values, table, sizeof table);
    const Stage *stage = community_solve(community, &ising_vote);
    assert_memory_equal(stage->alignment, ((int8_t[]){1, -1, 1}), 3);
    assert_memory_equal(stage->answer.sides, ((int8_t[]){1, 1, -1, -1, -1}), 5);
    assert_int_equal(stage->moves, 4);
    community_free(community);
}

// The second half of the voters never vote.
static void ties_fall_by_the_seed(void **state)
{
    (void)state;
    const Algorithm *const algorithms[] = {&ising_vote, &ising_revote};
    for (size_t i = 0; i < COUNT_OF(algorithms); i++) {
        Community *community = community_polls(400, 40, 10, 0.95, 1);
        for (size_t poll = 0; poll < 10; poll++) {
            memset(votes_poll(&community->votes, poll) + 200, 0, 200);
        }
        memset(community->truth.sides + 200, 0, 200);
        assert_int_equal(wrong_after(community, algorithms[i]), 0);
        int8_t first[400];
        memcpy(first, timeline_stage(community->timeline)->answer.sides, sizeof first);
        assert_in_range(majority_plus(first + 200, 200), 70, 130);
        assert_memory_equal(community_solve(community, algorithms[i])->answer.sides, first, 400);
        community->problem.tuning.seed = 2;
        assert_memory_not_equal(community_solve(community, algorithms[i])->answer.sides + 200,
                                first + 200, 200);
        community_free(community);
    }
}

// Four polls in five are unanimous or nearly so, and a fifth of the votes are missing.
static void revote_sees_past_lopsided_polls(void **state)
{
    (void)state;
    const size_t small[] = {3, 10, 30, 50};
    for (uint64_t seed = 0; seed < 5 * COUNT_OF(small); seed++) {
        Community *community = community_polls(100, small[seed / 5], 250, 0.9, seed);
        Rng rng = rng_make(seed, STREAM_MISSING, 0);
        for (size_t cell = 0; cell < 100 * 250; cell++) {
            int8_t *vote = &community->votes.values[cell];
            if (cell / 100 % 5 < 4) {
                *vote = rng_uniform(&rng) < 0.02 * (cell / 100 % 5) ? -1 : 1;
            }
            *vote = rng_uniform(&rng) < 0.2 ? 0 : *vote;
        }
        assert_int_equal(wrong_after(community, &ising_revote), 0);
        community_free(community);
    }
}

static void real_data_is_split_well_from_any_seed(void **state)
{
    (void)state;
    const struct {
        const char *words;
        size_t most;
    } cases[] = {
        {"docs/examples/karate.edges --model sibm --truth docs/examples/karate_labels.tsv", 2},
        {"docs/examples/polbooks.edges --model sibm --truth docs/examples/polbooks_labels.tsv", 4},
        {"--samples docs/examples/senate109.csv --truth docs/examples/senate109_party.tsv", 3},
    };
    sandbox_enter();
    for (size_t i = 0; i < 20 * COUNT_OF(cases); i++) {
        Loaded *data = loaded("%s --seed %zu", cases[i / 20].words, i);
        run_seek(loaded_run(data, RUN_UNWATCHED), RUN_END, NULL);
        assert_in_range(loaded_missed(data), 0, cases[i / 20].most);
        loaded_free(data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(anneal_finds_the_best_of_all_splits),
        cmocka_unit_test(anneal_recovers_drawn_graphs),
        cmocka_unit_test(anneal_finds_unequal_sides),
        cmocka_unit_test(anneal_reads_weights_of_any_scale),
        cmocka_unit_test(isolated_vertices_get_a_side_and_do_no_harm),
        cmocka_unit_test(a_start_is_never_made_worse),
        cmocka_unit_test(samplers_have_good_defaults_for_a_users_graph),
        cmocka_unit_test(vote_follows_the_paper),
        cmocka_unit_test(ties_fall_by_the_seed),
        cmocka_unit_test(revote_sees_past_lopsided_polls),
        cmocka_unit_test(real_data_is_split_well_from_any_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
