// Each verdict on communities, on an instance made to provoke it.

#include "ising/diagnosis/diagnosis.h"
#include "support/communities.h"
#include "support/test.h"

static SidesDiagnosis diagnose(Community *community, const Stage *stage, bool with_truth)
{
    SidesDiagnosis diagnosis;
    assert_true(sides_diagnose(&diagnosis, &community->pool, &community->problem, NULL, stage,
                               with_truth ? &community->truth : NULL, NULL, NULL));
    assert_int_equal(diagnosis.sentence[strlen(diagnosis.sentence) - 1], '.');
    if (with_truth) {
        assert_int_equal(diagnosis.count, community_wrong(community, stage->answer.sides));
    }
    for (size_t i = 1; i < diagnosis.count; i++) {
        assert_true(diagnosis.vertices[i - 1].margin <= diagnosis.vertices[i].margin);
    }
    return diagnosis;
}

static const char *verdict_on(Community *community, const Stage *stage, bool with_truth)
{
    return sides_verdict_name(diagnose(community, stage, with_truth).verdict);
}

// Another tool's answer: the negated truth, with the first `wrong` vertices misplaced.
static Stage given_answer(Community *community, size_t wrong)
{
    Stage stage = {.status = RUN_DONE};
    assert_true(answer_clone(&stage.answer, &community->pool, &community->truth));
    for (size_t v = wrong; v < stage.answer.n; v++) {
        stage.answer.sides[v] *= -1;
    }
    return stage;
}

static bool mentions(const Lines *lines, const char *words)
{
    bool found = false;
    for (size_t i = 0; i < lines->count; i++) {
        found |= strstr(lines->at[i], words) != NULL;
    }
    return found;
}

static void drawn_models_get_their_verdicts(void **state)
{
    (void)state;
    const struct {
        const Algorithm *algorithm;
        Sibm model;
        uint64_t sweeps;
        const char *with_truth, *without;
    } cases[] = {
        {&ising_gibbs, {600, 16, 4, 0.15, 0, 5}, 0, "exact", "no-truth"},
        {&ising_gibbs, {600, 16, 4, 0.1, 0.1, 3}, 0, "wrong-phase", "wrong-phase"},
        {&ising_gibbs, {600, 16, 4, 0.01, 0, 3}, 0, "wrong-phase", "wrong-phase"},
        {&ising_gibbs, {1000, 16, 4, 0.05, 0, 3}, 1, "not-mixed", "not-mixed"},
        {&ising_gibbs, {600, 5, 2, 0.3, 0, 15}, 0, "graph-limit", "no-truth"},
        {&ising_gibbs, {600, 16, 4, 0.05, 0, 1}, 0, "too-few-samples", "no-truth"},
        {&ising_metropolis, {600, 16, 4, 0.035, 0, 3}, 0, "too-few-samples", "no-truth"},
        {&ising_anneal, {600, 5, 2, 0.1, 0, 1}, 0, "graph-limit", "no-truth"},
        {&ising_anneal, {600, 3, 2.5, 0.1, 0, 1}, 0, "information-limit", "no-truth"},
    };
    for (size_t i = 0; i < 3 * COUNT_OF(cases); i++) {
        Community *community = community_draw(cases[i / 3].model, 1 + i % 3);
        community->problem.tuning.sweeps = cases[i / 3].sweeps;
        const Stage *stage = community_solve(community, cases[i / 3].algorithm);
        assert_string_equal(verdict_on(community, stage, true), cases[i / 3].with_truth);
        assert_string_equal(verdict_on(community, stage, false), cases[i / 3].without);
        community_free(community);
    }
}

// Just above b beta, some chains fall into one spin. Which of them do decides the verdict.
static void stuck_chains_are_blamed_by_their_place(void **state)
{
    (void)state;
    size_t seen[SIDES_NO_TRUTH + 1] = {0};
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Community *community = community_draw((Sibm){500, 16, 4, 0.1, 0.5, 5}, seed);
        community->problem.tuning.plain_chain = true;
        const Stage *stage = community_solve(community, &ising_gibbs);
        size_t stuck = 0;
        for (size_t i = 0; i < 5; i++) {
            stuck += community_wrong(community, votes_poll(&stage->samples, i)) > 200;
        }
        const SidesVerdict verdict = diagnose(community, stage, true).verdict;
        seen[verdict]++;
        assert_true(verdict == SIDES_EXACT || (verdict == SIDES_WRONG_PHASE) == (stuck >= 3));
        assert_true(verdict != SIDES_NOT_MIXED || stuck > 0);
        assert_true(verdict != SIDES_MISALIGNED ||
                    community_wrong(community, stage->samples.values) > 200);
        community_free(community);
    }
    assert_true(seen[SIDES_WRONG_PHASE] && seen[SIDES_NOT_MIXED] && seen[SIDES_MISALIGNED]);
}

static void an_unfinished_run_is_not_mixed(void **state)
{
    (void)state;
    Community *community = community_draw((Sibm){200, 16, 4, 0.05, 0, 3}, 1);
    const Stage *stage = community_open(community, &ising_gibbs);
    timeline_seek(community->timeline, 100, NULL);
    assert_string_equal(verdict_on(community, stage, true), "not-mixed");
    community_free(community);
}

static void another_tools_answer_is_judged(void **state)
{
    (void)state;
    Community *community = community_draw((Sibm){200, 16, 4, 0.05, 0, 3}, 1);
    const Stage exact = given_answer(community, 0);
    assert_string_equal(verdict_on(community, &exact, true), "exact");
    const Stage damaged = given_answer(community, 3);
    const SidesDiagnosis diagnosis = diagnose(community, &damaged, true);
    assert_int_equal(diagnosis.verdict, SIDES_SEARCH_FAILURE);
    assert_false(diagnosis.has_votes);
    for (size_t i = 0; i < 3; i++) {
        const VertexMargin *vertex_margin = &diagnosis.vertices[i];
        size_t counts[2] = {0};
        for (Vertex u = 0; u < 200; u++) {
            counts[community->truth.sides[u] == community->truth.sides[vertex_margin->vertex]] +=
                weights_at(&community->graph, u, vertex_margin->vertex) > 0;
        }
        assert_true(vertex_margin->vertex < 3);
        assert_int_equal(vertex_margin->own, counts[1]);
        assert_int_equal(vertex_margin->other, counts[0]);
    }
    const SidesDiagnosis blind = diagnose(community, &damaged, false);
    for (size_t i = 0; i < blind.count; i++) {
        assert_int_equal(blind.vertices[i].vertex < 3, i < 3);
        assert_int_equal(blind.vertices[i].margin < 0, i < 3);
    }
    community_free(community);
}

// Annealing outscores the truth here, and yet the data are not to blame.
static void a_weak_search_on_a_sparse_graph_is_not_an_information_limit(void **state)
{
    (void)state;
    Community *community = community_draw((Sibm){6000, 1.35, 0.49, 0.1, 0, 1}, 1);
    community->problem.tuning.sweeps = 20;
    const SidesDiagnosis weak =
        diagnose(community, community_solve(community, &ising_anneal), true);
    assert_true(weak.score > weak.truth_score);
    assert_int_equal(weak.verdict, SIDES_SEARCH_FAILURE);
    assert_contains(weak.advice, "--algo belief");
    community->problem.tuning.sweeps = 0;
    const SidesDiagnosis best =
        diagnose(community, community_solve(community, &ising_belief), true);
    assert_true(best.verdict == SIDES_GRAPH_LIMIT || best.verdict == SIDES_INFORMATION_LIMIT);
    assert_near(weak.unavoidable, (double)best.count, 0.03 * (double)best.count);
    community_free(community);
}

static void two_sides_against_three_true_groups_is_a_wrong_count(void **state)
{
    (void)state;
    Community *community = community_draw((Sibm){300, 20, 2, 0.1, 0, 1}, 1);
    require(sibm_draw(&community->problem.sibm, 3, 1, &community->pool, &community->graph,
                      &community->truth, NULL, NULL));
    SidesDiagnosis diagnosis;
    require(sides_diagnose(&diagnosis, &community->pool, &community->problem, NULL,
                           community_solve(community, &ising_anneal), &community->truth, NULL,
                           NULL));
    assert_int_equal(diagnosis.verdict, SIDES_WRONG_COUNT);
    assert_int_equal(diagnosis.count, 100);
    assert_contains(diagnosis.advice, "--communities 3 misplaces 0");
    community_free(community);
}

static void advice_on_samples_is_what_a_run_with_it_gives(void **state)
{
    (void)state;
    Community *community = community_draw((Sibm){600, 16, 4, 0.05, 0, 1}, 1);
    SidesDiagnosis diagnosis;
    require(sides_diagnose(&diagnosis, &community->pool, &community->problem, &ising_gibbs,
                           community_solve(community, &ising_gibbs), &community->truth, NULL,
                           NULL));
    community->problem.sibm.m = 7;
    char quote[64];
    TEXT_FORMAT(quote, "Tried here, -m 7 misplaces %zu.",
                community_wrong(community, community_solve(community, &ising_gibbs)->answer.sides));
    assert_contains(diagnosis.advice, quote);
    community_free(community);
}

static void votes_get_their_verdicts(void **state)
{
    (void)state;
    Community *few = community_polls(300, 150, 3, 0.85, 1);
    assert_string_equal(verdict_on(few, community_solve(few, &ising_vote), true),
                        "too-few-samples");
    assert_string_equal(verdict_on(few, community_solve(few, &ising_revote), true),
                        "too-few-samples");
    community_free(few);

    Community *senate = community_polls(100, 50, 60, 0.9, 1);
    const Stage damaged = given_answer(senate, 2);
    assert_string_equal(verdict_on(senate, &damaged, true), "search-failure");
    memset(senate->votes.values, 1, 100);
    assert_string_equal(verdict_on(senate, community_solve(senate, &ising_vote), true),
                        "misaligned");
    assert_string_equal(verdict_on(senate, community_solve(senate, &ising_revote), true), "exact");

    senate->truth.sides[7] *= -1; // a member who votes with the other party
    const SidesDiagnosis rebel = diagnose(senate, timeline_stage(senate->timeline), true);
    assert_int_equal(rebel.verdict, SIDES_INFORMATION_LIMIT);
    assert_int_equal(rebel.vertices[0].vertex, 7);
    assert_int_equal(rebel.vertices[0].votes_for + rebel.vertices[0].votes_against, 59);
    assert_true(rebel.vertices[0].votes_for < 15);
    char text[200];
    sides_describe(&rebel, &senate->problem, 0, text, sizeof text);
    assert_contains(text, "8 voted with its true side in");

    memset(senate->votes.values, -1, 100 * 60);
    assert_string_equal(verdict_on(senate, community_solve(senate, &ising_revote), true),
                        "wrong-phase");
    community_free(senate);
}

static void noise_is_not_presented_as_communities(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const size_t n = 20 * seed;
        Community *cases[] = {
            community_two_blocks(n, n / 2, (double)seed / n, (double)seed / n, seed),
            community_polls(n, n / 2, 1 + seed % 4 * 20, 0.5, seed),
            community_two_blocks(n + 40, n / 2 + 20, 0.4, 0.04, seed),
            community_polls(n, n / 2, 20, 0.85, seed),
        };
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            const Stage *stage = community_solve(cases[i], i % 2 ? &ising_revote : &ising_anneal);
            const SidesDiagnosis diagnosis = diagnose(cases[i], stage, false);
            assert_int_equal(diagnosis.beyond_noise, i >= 2);
            assert_int_equal(strstr(diagnosis.sentence, "mere noise") != NULL, i < 2);
            community_free(cases[i]);
        }
    }
}

static void the_input_is_reported(void **state)
{
    (void)state;
    const Edge edges[] = {{0, 1, 1}, {1, 2, 1}, {0, 2, 1}, {4, 5, 1}};
    Community *graph = community_from_edges(7, edges, COUNT_OF(edges));
    const SidesDiagnosis on_graph = diagnose(graph, community_solve(graph, &ising_anneal), false);
    assert_int_equal(on_graph.count, 5);
    assert_true(mentions(&on_graph.input, "2 vertices have no edges (the first is 4)"));
    assert_true(mentions(&on_graph.input, "2 separate components, the largest of 3"));
    community_free(graph);

    Community *polls = community_polls(10, 5, 4, 1, 1);
    memset(votes_poll(&polls->votes, 2), 1, 10);
    for (size_t poll = 0; poll < 4; poll++) {
        votes_poll(&polls->votes, poll)[8] = 0;
    }
    const SidesDiagnosis on_polls = diagnose(polls, community_solve(polls, &ising_revote), false);
    assert_true(mentions(&on_polls.input, "One voter never voted (9)"));
    assert_true(mentions(&on_polls.input, "1 of the 4 polls is unanimous"));
    assert_true(mentions(&on_polls.input, "10% of the table"));
    community_free(polls);
}

// Tiny and degenerate instances, at every stage of every algorithm.
static void every_stage_can_be_diagnosed(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        for (const Algorithm *const *algorithm = ising_algorithms; *algorithm; algorithm++) {
            Community *community =
                (*algorithm)->problems & SOLVES(PROBLEM_VOTES)
                    ? community_polls(1 + seed % 4, 1, seed % 3, 0.7, seed)
                    : community_draw((Sibm){2 + seed % 3 * 2, seed % 2 * 2, 0, seed % 4, 0, 2},
                                     seed);
            community->problem.tuning.sweeps = 2;
            const Stage *stage = community_open(community, *algorithm);
            do {
                assert_null(strstr(diagnose(community, stage, true).sentence, " nan"));
                assert_true(isfinite(diagnose(community, stage, false).noise_score));
                timeline_seek(community->timeline, stage->moves + 1, NULL);
            } while (stage->status == RUN_GOING);
            community_free(community);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawn_models_get_their_verdicts),
        cmocka_unit_test(stuck_chains_are_blamed_by_their_place),
        cmocka_unit_test(an_unfinished_run_is_not_mixed),
        cmocka_unit_test(another_tools_answer_is_judged),
        cmocka_unit_test(a_weak_search_on_a_sparse_graph_is_not_an_information_limit),
        cmocka_unit_test(two_sides_against_three_true_groups_is_a_wrong_count),
        cmocka_unit_test(advice_on_samples_is_what_a_run_with_it_gives),
        cmocka_unit_test(votes_get_their_verdicts),
        cmocka_unit_test(noise_is_not_presented_as_communities),
        cmocka_unit_test(the_input_is_reported),
        cmocka_unit_test(every_stage_can_be_diagnosed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
