#include "ising/diagnosis/mixing_check.h"

#include "ising/chain/chain.h"
#include "ising/model/degree_corrected.h"
#include "ising/model/majority_vote.h"
#include "ising/model/model.h"

// The longer chain's energy is measured over its last sweeps.
enum { MEASURED_SWEEPS = 16 };

typedef struct SettledEnergy {
    double mean, spread;
} SettledEnergy;

// Runs a chain on from a sample. The spread comes from successive sweeps, so a drift does not widen
// it.
static bool settle(SettledEnergy *level, const Problem *problem, double beta, const Answer *from,
                   Progress *progress, Error *error)
{
    Pool pool = {0};
    Couplings couplings;
    Chain chain;
    if (!couplings_make(&couplings, &pool, problem->graph, false) ||
        !chain_make(&chain, &pool, &couplings)) {
        pool_free(&pool);
        return error_out_of_memory(error);
    }
    const Law law = chain_law(problem, UPDATE_GIBBS, beta);
    chain_begin(&chain, rng_mix(problem->tuning.seed + STREAM_DIAGNOSIS), 0, from);
    *level = (SettledEnergy){0};
    double previous = 0;
    for (int left = MIXING_SWEEPS; left > 0 && progress_report(progress, "checking the samples",
                                                               MIXING_SWEEPS - left, MIXING_SWEEPS);
         left--) {
        chain_run(&chain, &law, problem->n, progress);
        if (left > MEASURED_SWEEPS + 1) {
            continue;
        }
        const double energy = sibm_energy(
            problem, beta, couplings.unit * (double)chain_agreement(&chain), (double)chain.charge);
        if (left <= MEASURED_SWEEPS) {
            level->mean += energy / MEASURED_SWEEPS;
            level->spread += (energy - previous) * (energy - previous) / (2 * MEASURED_SWEEPS);
        }
        previous = energy;
    }
    level->spread = sqrt(level->spread);
    pool_free(&pool);
    return progress_ok(progress, error);
}

bool mixing_make(MixingCheck *mixing, const Problem *problem, const Stage *stage,
                 const InputSummary *summary, Progress *progress, Error *error)
{
    const double n = (double)problem->n;
    *mixing = (MixingCheck){.count = stage->samples_done < MIXING_SAMPLES ? stage->samples_done
                                                                          : MIXING_SAMPLES};
    double energies[MIXING_SAMPLES] = {0};
    size_t lowest = 0;
    for (size_t i = 0; i < mixing->count; i++) {
        int8_t *spins = votes_poll(&stage->samples, i);
        const Answer sample = answer_of_sides(spins, problem->n);
        const Blocks blocks = blocks_count(problem->graph, spins);
        const double sum = majority_sum(spins, problem->n);
        const double order = blocks_score(blocks) * summary->evenness /
                             summary_noise_score(summary, problem, &sample);
        const bool collapsed = fabs(sum) > n / 2 && order < 1;
        mixing->collapsed += collapsed;
        // A split of hubs from the rest has no order either, but most of its edges agree.
        mixing->disordered += !collapsed && order < 0.25 && blocks.agreement <= blocks.weight / 2;
        mixing->majority += (1 + fabs(sum) / n) / 2 / (double)mixing->count;
        energies[i] = sibm_energy(problem, stage->beta, blocks.agreement, sum);
        lowest = energies[i] < energies[lowest] ? i : lowest;
        if (!progress_ok(progress, error)) {
            return false;
        }
    }
    SettledEnergy level = {0};
    const Answer from = answer_of_sides(votes_poll(&stage->samples, lowest), problem->n);
    if (!settle(&level, problem, stage->beta, &from, progress, error)) {
        return false;
    }
    // Even a frozen chain sometimes has a spin astray, which costs up to about ln n.
    const double tolerance = 8 * level.spread + 2 * log(n) + 4;
    for (size_t i = 0; i < mixing->count; i++) {
        mixing->is_unsettled[i] = energies[i] > level.mean + tolerance;
        mixing->unsettled += mixing->is_unsettled[i];
        mixing->excess += mixing->is_unsettled[i] ? energies[i] - level.mean : 0;
    }
    mixing->excess /= fmax(1, (double)mixing->unsettled);
    mixing->spread = level.spread;
    return true;
}
