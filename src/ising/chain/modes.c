#include "ising/chain/modes.h"

#include <math.h>
#include <string.h>

#include "ising/model/degree_corrected.h"
#include "ising/model/majority_vote.h"
#include "ising/model/neighbours.h"

enum { SCOUT_SWEEPS = 24, MOST_ITERATIONS = 24, PROPOSALS = 4 };

// Every state must be possible under a proposal, or a chain in an unforeseen one could never leave.
static const double GREATEST_FIELD = 10;

bool modes_make(Modes *modes, Pool *pool, const Couplings *couplings)
{
    const size_t n = couplings->graph->n;
    *modes = (Modes){.couplings = couplings,
                     .fields = {POOL_ARRAY(pool, n, float), POOL_ARRAY(pool, n, float)},
                     .means = POOL_ARRAY(pool, n, float)};
    return chain_make(&modes->scout, pool, couplings);
}

static Mode mode_of(double sum, size_t n)
{
    return 2 * fabs(sum) > (double)n ? MODE_ONE_SPIN : MODE_SIDES;
}

// Iterates the mean-field equations from `means`. Returns whether they stay in this mode.
static bool solve_mean_field(const Modes *modes, Mode mode, const Progress *progress)
{
    const Couplings *couplings = modes->couplings;
    const Weights *graph = couplings->graph;
    float *means = modes->means;
    double sum = 0;
    for (size_t v = 0; v < graph->n; v++) {
        sum += means[v];
    }
    double change = INFINITY;
    for (int left = MOST_ITERATIONS; left > 0 && change > 1e-3 && !progress_cancelled(progress);
         left--) {
        change = 0;
        for (Vertex v = 0; v < graph->n; v++) {
            float pull = 0;
            for (size_t i = graph->row_start[v]; i < graph->row_start[v + 1]; i++) {
                pull += means[graph->columns[i]] *
                        (couplings->weights ? (float)couplings->weights[i] : 1);
            }
            const double field = modes->law.coupling * couplings->unit * pull -
                                 modes->law.repulsion * (sum - means[v]);
            modes->fields[mode][v] = (float)fmax(-GREATEST_FIELD, fmin(field, GREATEST_FIELD));
            const float mean = tanhf(modes->fields[mode][v]);
            change = fmax(change, fabsf(mean - means[v]));
            sum += mean - means[v];
            means[v] = mean;
        }
    }
    return mode_of(sum, graph->n) == mode;
}

void modes_find(Modes *modes, const Law *law, uint64_t seed, const Progress *progress)
{
    if (modes->found && modes->law.coupling == law->coupling) {
        return;
    }
    const size_t n = modes->couplings->graph->n;
    const double degree = (double)weights_entries(modes->couplings->graph) / (double)n;
    modes->law = *law;
    // With this much repulsion, or more, a state of one spin falls apart by itself.
    const double ample = 1.15 * law->coupling * degree / (double)n;
    modes->both = law->repulsion < ample;
    for (size_t v = 0; modes->both && v < n; v++) {
        modes->means[v] = 1;
    }
    modes->both = modes->both && solve_mean_field(modes, MODE_ONE_SPIN, progress);
    if (modes->both) {
        const Law repelling = {UPDATE_GIBBS, law->coupling, 2 * ample, 0};
        chain_begin(&modes->scout, rng_mix(seed + STREAM_FIT), 0, NULL);
        chain_run(&modes->scout, &repelling, SCOUT_SWEEPS * n, progress);
        for (size_t v = 0; v < n; v++) {
            modes->means[v] = modes->scout.spins[v];
        }
        modes->both = solve_mean_field(modes, MODE_SIDES, progress);
    }
    modes->found = true;
}

// The log of the model's probability over the proposal's, which draws the spins or their negation.
static double log_weight(const Modes *modes, Mode mode, const int8_t *spins)
{
    const Weights *graph = modes->couplings->graph;
    double along = 0;
    double normaliser = 0;
    for (size_t v = 0; v < graph->n; v++) {
        const float field = modes->fields[mode][v];
        along += (double)field * spins[v];
        normaliser += (double)fabsf(field) + log1pf(expf(-2 * fabsf(field)));
    }
    const double sum = majority_sum(spins, graph->n);
    const double model = (modes->law.coupling * blocks_count(graph, spins).agreement -
                          modes->law.repulsion * sum * sum) /
                         2;
    return model - (fabs(along) + log1p(exp(-2 * fabs(along))) - normaliser);
}

Jump modes_jump(const Modes *modes, Chain *chain, uint64_t seed, uint64_t index, int8_t *proposal)
{
    const size_t n = modes->couplings->graph->n;
    Rng rng = rng_make(seed, STREAM_SIGNAL, index);
    const Mode first = mode_of((double)chain->charge, n);
    Jump jump = {first, first, NAN};
    double weight = log_weight(modes, first, chain->spins);
    bool moved = false;
    for (int tries = 0; tries < PROPOSALS; tries++) {
        const Mode other = jump.to == MODE_SIDES ? MODE_ONE_SPIN : MODE_SIDES;
        const int8_t sign = rng_next(&rng) >> 63 ? 1 : -1;
        for (size_t v = 0; v < n; v++) {
            const bool along = rng_uniform(&rng) * (1 + expf(-2 * modes->fields[other][v])) < 1;
            proposal[v] = (int8_t)(along ? sign : -sign);
        }
        if (mode_of(majority_sum(proposal, n), n) != other) {
            continue;
        }
        const double offered = log_weight(modes, other, proposal);
        jump.log_odds = isnan(jump.log_odds) ? offered - weight : jump.log_odds;
        if (rng_uniform(&rng) * (1 + exp(weight - offered)) < 1) {
            memcpy(chain->spins, proposal, n);
            weight = offered;
            jump.to = other;
            moved = true;
        }
    }
    if (moved) {
        chain_take_spins(chain);
    }
    return jump;
}
