#include "support/communities.h"

#include "graph/edge_list.h"
#include "ising/model/weight_classes.h"
#include "support/runs.h"
#include "support/test.h"

static Community *make(ProblemKind kind, size_t n, uint64_t seed)
{
    Community *community = calloc(1, sizeof *community);
    require(community);
    assert_true(names_number(&community->names, &community->pool, n, 1));
    assert_true(answer_make(&community->truth, &community->pool, ANSWER_LABELS, n));
    community->problem = (Problem){.kind = kind,
                                   .n = n,
                                   .names = &community->names,
                                   .graph = kind == PROBLEM_VOTES ? NULL : &community->graph,
                                   .tuning = {.seed = seed, .effort = 1}};
    return community;
}

static void split_truth(Community *community, size_t plus)
{
    for (size_t v = 0; v < community->problem.n; v++) {
        community->truth.sides[v] = v < plus ? 1 : -1;
    }
}

Community *community_draw(Sibm model, uint64_t seed)
{
    Community *community = make(PROBLEM_SIBM, model.n, seed);
    model.alpha = model.alpha > 0 ? model.alpha : sibm_default_alpha(&model);
    assert_true(sibm_draw(&model, 0, seed, &community->pool, &community->graph, &community->truth,
                          NULL, NULL));
    community->problem.sibm = model;
    community->problem.beta = model.beta;
    return community;
}

Community *community_from_edges(size_t n, const Edge *edges, size_t count)
{
    Community *community = make(PROBLEM_GRAPH, n, 1);
    Sibm *model = &community->problem.sibm;
    assert_true(weights_from_edges(&community->graph, &community->pool, n, edges, count, NULL));
    community->problem.weight_classes = weight_classes_make(&community->graph, &community->pool);
    assert_true(sibm_estimate(&community->graph, model, NULL));
    model->beta = community->problem.beta = sibm_default_beta(model);
    model->alpha = sibm_default_alpha(model);
    model->m = SIBM_GRAPH_SAMPLES;
    return community;
}

Community *community_two_blocks(size_t n, size_t plus, double within, double across, uint64_t seed)
{
    Pool pool = {0};
    EdgeList list = {0};
    Rng rng = rng_make(seed, STREAM_NOISE, 0);
    for (Vertex u = 0; u < n; u++) {
        for (Vertex v = 0; v < u; v++) {
            if (rng_uniform(&rng) < ((u < plus) == (v < plus) ? within : across)) {
                assert_true(edge_list_add(&list, &pool, (Edge){u, v, 1}));
            }
        }
    }
    Community *community = community_from_edges(n, list.edges, list.count);
    pool_free(&pool);
    community->problem.tuning.seed = seed;
    split_truth(community, plus);
    return community;
}

Community *community_polls(size_t n, size_t plus, size_t m, double loyalty, uint64_t seed)
{
    Community *community = make(PROBLEM_VOTES, n, seed);
    split_truth(community, plus);
    assert_true(names_number(&community->polls, &community->pool, m, 1));
    community->votes = (Votes){n, m, POOL_ARRAY(&community->pool, n * m, int8_t)};
    community->problem.votes = &community->votes;
    community->problem.polls = &community->polls;
    Rng rng = rng_make(seed, STREAM_NOISE, 0);
    for (size_t poll = 0; poll < m; poll++) {
        const int line = rng_uniform(&rng) < 0.5 ? 1 : -1;
        for (size_t v = 0; v < n; v++) {
            votes_poll(&community->votes, poll)[v] =
                community->truth.sides[v] * (rng_uniform(&rng) < loyalty ? line : -line);
        }
    }
    return community;
}

const Stage *community_open(Community *community, const Algorithm *algorithm)
{
    return rerun(&community->timeline, algorithm, &community->problem, true, (Interventions){0}, 0);
}

const Stage *community_solve(Community *community, const Algorithm *algorithm)
{
    const Stage *stage = rerun(&community->timeline, algorithm, &community->problem, false,
                               (Interventions){0}, UINT64_MAX);
    assert_int_equal(stage->status, RUN_DONE);
    return stage;
}

size_t community_wrong(const Community *community, const int8_t *sides)
{
    size_t as_is = 0, negated = 0;
    for (size_t v = 0; v < community->problem.n; v++) {
        const int truth = community->truth.sides[v];
        as_is += truth != 0 && sides[v] != truth;
        negated += truth != 0 && sides[v] != -truth;
    }
    return as_is < negated ? as_is : negated;
}

void community_free(Community *community)
{
    timeline_close(community->timeline);
    pool_free(&community->pool);
    free(community);
}

double community_score(const Community *community, const int8_t *sides)
{
    const Answer answer = answer_of_sides((int8_t *)sides, community->problem.n);
    return ising_score(&community->problem, &answer);
}
