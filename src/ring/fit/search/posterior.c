#include "ring/fit/search/posterior.h"

#include <math.h>

#include "graph/edge_list.h"
#include "ring/fit/search/relocate.h"
#include "ring/fit/search/sampler.h"

enum { NEAR_WINDOW = BLOCK / 2, DECODING_PASSES = 2 };

bool posterior_make(Posterior *posterior, Pool *pool, const Arrangement *arrangement)
{
    const size_t n = arrangement->n;
    *posterior = (Posterior){.home = POOL_COPY(pool, arrangement->position, n, Vertex),
                             .place = POOL_ARRAY(pool, n, int32_t),
                             .sum = POOL_ARRAY(pool, n, double),
                             .near = POOL_ARRAY(pool, n * NEAR_WINDOW, uint16_t)};
    for (size_t v = 0; !pool->failed && v < n; v++) {
        posterior->place[v] = (int32_t)arrangement->position[v];
    }
    return !pool->failed;
}

void posterior_add(Posterior *posterior, const Arrangement *arrangement)
{
    const size_t n = arrangement->n;
    posterior->samples++;
    for (size_t p = 0; p < n; p++) {
        posterior->sum[p] += posterior->place[p];
        for (size_t lag = 1;
             lag <= USUAL_K && (arrangement->shape == SHAPE_RING ? 2 * lag : p + lag) < n; lag++) {
            const size_t a = posterior->home[arrangement->order[p]];
            const size_t b = posterior->home[arrangement->order[place_wrap(p + lag, n)]];
            const size_t first = 2 * places_ahead(a, b, n) < n + (a < b) ? a : b;
            const size_t ahead = places_ahead(first, a + b - first, n);
            if (ahead <= NEAR_WINDOW) {
                posterior->near[first * NEAR_WINDOW + ahead - 1]++;
            }
        }
    }
}

static bool list_chances(const Posterior *posterior, size_t n, Pool *pool, Weights *chances)
{
    Vertex *first_order = POOL_ARRAY(pool, n, Vertex);
    EdgeList list = {0};
    for (Vertex v = 0; first_order && v < n; v++) {
        first_order[posterior->home[v]] = v;
    }
    for (size_t i = 0; first_order && i < n * NEAR_WINDOW; i++) {
        const size_t place = i / NEAR_WINDOW;
        if (posterior->near[i] > 0) {
            edge_list_add(&list, pool,
                          (Edge){first_order[place],
                                 first_order[place_wrap(place + 1 + i % NEAR_WINDOW, n)],
                                 posterior->near[i] / (float)posterior->samples});
        }
    }
    Error error;
    return !pool->failed && weights_from_edges(chances, pool, n, list.edges, list.count, &error);
}

bool posterior_decode(Posterior *posterior, Arrangement *arrangement, Rng *rng)
{
    const size_t n = arrangement->n;
    for (size_t v = 0; v < n; v++) {
        double *mean = &posterior->sum[v];
        *mean /= (double)posterior->samples;
        *mean -=
            arrangement->shape == SHAPE_RING ? (double)n * floor((*mean + 0.5) / (double)n) : 0;
    }
    Pool scratch = {0};
    Weights chances;
    Affinity affinity;
    Arrangement decoded;
    const bool ok = relocate_by_keys(arrangement, posterior->sum) &&
                    list_chances(posterior, n, &scratch, &chances) &&
                    affinity_adopt(&affinity, &scratch, &chances, true) &&
                    arrangement_make(&decoded, &scratch, &affinity);
    if (ok && n > 2 * USUAL_K + 1) {
        double gain[USUAL_K + 1];
        const double cost[USUAL_K + 1] = {0};
        for (size_t lag = 0; lag <= USUAL_K; lag++) {
            gain[lag] = HOPELESS_NATS / USUAL_K;
        }
        decoded.shape = arrangement->shape;
        arrangement_set_order(&decoded, arrangement->order, 0);
        arrangement_set_score(&decoded, gain, cost, USUAL_K);
        for (size_t pass = 0; pass < DECODING_PASSES; pass++) {
            sample_places(
                &decoded,
                (SweepPlan){.sweeps = PASS_SWEEPS, .least_gain = (float)(CLEAR_PAIRS * gain[1])},
                rng);
        }
        arrangement_set_order(arrangement, decoded.order, 0);
    }
    pool_free(&scratch);
    return ok;
}
