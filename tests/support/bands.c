#include "support/bands.h"

#include "ring/greedy/greedy.h"
#include "support/runs.h"
#include "support/test.h"

RingCase *planted_clean(size_t n, size_t k, Shape shape)
{
    RingCase *planted = ring_case_draw(small_world_ring(n, k, shape, 0), 1);
    planted->problem.scoring.likelihood = ring_small_world(n, k, 0.1);
    Answer *truth = &planted->truth;
    planted->problem.tuning.start_vertex = truth->order[k];
    while (planted_run(planted, 2, (Interventions){0})->answer.order[0] != truth->order[0]) {
        planted->problem.tuning.seed++;
    }
    return planted;
}

void planted_toggle(RingCase *planted, size_t p, size_t q)
{
    const Vertex u = planted->truth.order[p], v = planted->truth.order[q];
    const Edge edge = {u, v, 1 - weights_at(&planted->weights, u, v)};
    assert_true(weights_set(&planted->weights, &planted->pool, edge, NULL));
}

const Stage *planted_run(RingCase *planted, uint64_t step, Interventions interventions)
{
    return rerun(&planted->timeline, &greedy_algorithm, &planted->problem, true, interventions,
                 step);
}

const Stage *planted_solve(RingCase *planted)
{
    return planted_run(planted, UINT64_MAX, (Interventions){0});
}

bool planted_is_exact(const RingCase *planted, const Answer *answer)
{
    return count_difference(&planted->truth, answer, planted->problem.scoring.band.k).exact;
}
