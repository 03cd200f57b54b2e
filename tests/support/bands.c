#include "support/bands.h"

#include "graph/difference.h"
#include "ring/greedy.h"
#include "support/test.h"

Planted *planted_draw(size_t n, size_t k, Shape shape, Likelihood likelihood, uint64_t seed)
{
    Planted *planted = test_calloc(1, sizeof *planted);
    const RingModel model = {n, k, shape, likelihood, 0, NAN};
    assert_true(
        ring_draw(&model, seed, &planted->pool, &planted->weights, &planted->truth, NULL, NULL));
    assert_true(names_number(&planted->names, &planted->pool, n, 1));
    planted->problem = (Problem){.kind = PROBLEM_RING,
                                 .n = n,
                                 .names = &planted->names,
                                 .scoring = {&planted->weights, likelihood, band_flat(k, shape)},
                                 .tuning = {.seed = seed}};
    return planted;
}

Planted *planted_clean(size_t n, size_t k, Shape shape)
{
    Planted *planted = planted_draw(n, k, shape, ring_small_world(n, k, 0), 1);
    planted->problem.scoring.likelihood = ring_small_world(n, k, 0.1);
    Answer *truth = &planted->truth;
    planted->problem.tuning.start_vertex = truth->order[k];
    while (planted_run(planted, 2, (Interventions){0})->answer.order[0] != truth->order[0]) {
        planted->problem.tuning.seed++;
    }
    return planted;
}

void planted_toggle(Planted *planted, size_t p, size_t q)
{
    const Vertex u = planted->truth.order[p], v = planted->truth.order[q];
    const Edge edge = {u, v, 1 - weights_at(&planted->weights, u, v)};
    assert_true(weights_set(&planted->weights, &planted->pool, edge, NULL));
}

const Stage *planted_run(Planted *planted, uint64_t step, Interventions interventions)
{
    timeline_close(planted->timeline);
    planted->timeline =
        timeline_open(&greedy_algorithm, &planted->problem, true, interventions, NULL, NULL);
    assert_non_null(planted->timeline);
    timeline_seek(planted->timeline, step, NULL);
    return timeline_stage(planted->timeline);
}

const Stage *planted_solve(Planted *planted)
{
    return planted_run(planted, UINT64_MAX, (Interventions){0});
}

bool planted_is_exact(const Planted *planted, const Answer *answer)
{
    Pool pool = {0};
    Difference difference;
    assert_true(difference_find(&difference, &pool, &planted->truth, answer,
                                planted->problem.scoring.band.k, DIFFERENCE_COUNTS));
    pool_free(&pool);
    return difference.exact;
}

void planted_free(Planted *planted)
{
    timeline_close(planted->timeline);
    pool_free(&planted->pool);
    test_free(planted);
}
