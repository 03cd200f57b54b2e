#include "support/ring_case.h"

#include <gsl/gsl_permutation.h>

#include "support/runs.h"
#include "support/test.h"

RingModel gaussian_ring(size_t n, size_t k, Shape shape, double mu)
{
    return (RingModel){n, k, shape, likelihood_make(FAMILY_GAUSSIAN, mu, 0, 1), 0, NAN};
}

RingModel poisson_ring(size_t n, size_t k, Shape shape, double mu, double nu)
{
    return (RingModel){n, k, shape, likelihood_make(FAMILY_POISSON, mu, nu, 0), 0, NAN};
}

RingModel bernoulli_ring(size_t n, size_t k, Shape shape, double p, double q)
{
    return (RingModel){n, k, shape, likelihood_make(FAMILY_BERNOULLI, p, q, 0), 0, NAN};
}

RingModel small_world_ring(size_t n, size_t k, Shape shape, double eps)
{
    return (RingModel){n, k, shape, ring_small_world(n, k, eps), 0, eps};
}

RingModel varied_ring(size_t n, size_t k, Shape shape, size_t variety)
{
    const RingModel models[] = {
        gaussian_ring(n, k, shape, 0.7),        gaussian_ring(n, k, shape, -1),
        poisson_ring(n, k, shape, 3, 2),        bernoulli_ring(n, k, shape, 0.6, 0.3),
        bernoulli_ring(n, k, shape, 0.4, 0.02), bernoulli_ring(n, k, shape, 0.01, 0.1),
        gaussian_ring(n, k, shape, 0.1),
    };
    RingModel model = models[variety % COUNT_OF(models)];
    model.missing = variety % 3 == 2 ? 0.2 : 0;
    return model;
}

RingCase *ring_case_draw(RingModel model, uint64_t seed)
{
    RingCase *ring = calloc(1, sizeof *ring);
    if (!ring || !ring_draw(&model, seed, &ring->pool, &ring->weights, &ring->truth, NULL, NULL) ||
        !names_number(&ring->names, &ring->pool, model.n, 1)) {
        abort();
    }
    ring->problem = (Problem){
        .kind = PROBLEM_RING,
        .n = model.n,
        .names = &ring->names,
        .scoring = {&ring->weights, model.likelihood, band_flat(model.k, model.shape)},
        .beta = 1,
        .tuning = {.seed = seed, .effort = 1, .level = NAN, .start_vertex = NO_VERTEX},
    };
    return ring;
}

void ring_case_free(RingCase *ring)
{
    timeline_close(ring->timeline);
    pool_free(&ring->pool);
    free(ring);
}

const Stage *ring_case_solve(RingCase *ring, const Algorithm *algorithm, bool watched)
{
    return rerun(&ring->timeline, algorithm, &ring->problem, watched, (Interventions){0},
                 UINT64_MAX);
}

static Difference compare(RingCase *ring)
{
    return count_difference(&ring->truth, &timeline_stage(ring->timeline)->answer,
                            ring->problem.scoring.band.k);
}

size_t ring_case_missed(RingCase *ring)
{
    return compare(ring).missed;
}

size_t ring_case_spurious(RingCase *ring)
{
    return compare(ring).spurious;
}

void ring_case_taper(RingCase *ring)
{
    Band *band = &ring->problem.scoring.band;
    for (size_t lag = 1; lag <= band->reach; lag++) {
        band->lag[lag] = logf((float)(band->reach + 1) / (float)lag);
    }
}

bool next_order(Vertex *order, size_t n)
{
    size_t items[16];
    gsl_permutation permutation = {n, items};
    for (size_t i = 0; i < n; i++) {
        items[i] = order[i];
    }
    const bool stepped = gsl_permutation_next(&permutation) == GSL_SUCCESS;
    for (size_t i = 0; i < n; i++) {
        order[i] = (Vertex)items[i];
    }
    return stepped;
}
