#include "ising/checkup.h"

#include "ising/ballot.h"
#include "ising/blocks.h"
#include "ising/chain.h"
#include "ising/model.h"

// The longer chain's energy is measured over its last sweeps.
enum { MEASURED_SWEEPS = 16 };

typedef struct Level {
    double mean, spread;
} Level;

// Runs a chain on from a sample. The spread comes from successive sweeps, so a drift does not widen
// it.
static bool settle(Level *level, const Problem *problem, double beta, const Answer *from,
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
    *level = (Level){0};
    double previous = 0;
    for (int left = CHECKUP_SWEEPS;
         left > 0 &&
         progress_report(progress, "checking the samples", CHECKUP_SWEEPS - left, CHECKUP_SWEEPS);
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

bool checkup_make(Checkup *checkup, const Problem *problem, const Stage *stage,
                  const Survey *survey, Progress *progress, Error *error)
{
    const double n = (double)problem->n;
    *checkup = (Checkup){.count = stage->samples_done < CHECKUP_SAMPLES ? stage->samples_done
                                                                        : CHECKUP_SAMPLES};
    double energies[CHECKUP_SAMPLES] = {0};
    size_t lowest = 0;
    for (size_t i = 0; i < checkup->count; i++) {
        const int8_t *spins = votes_poll(&stage->samples, i);
        const Blocks blocks = blocks_count(problem->graph, spins);
        const double sum = ballot_sum(spins, problem->n);
        const double order = blocks_score(blocks) / survey_noise_score(survey, problem, spins);
        const bool collapsed = fabs(sum) > n / 2 && order < 1;
        checkup->collapsed += collapsed;
        // A split of hubs from the rest has no order either, but most of its edges agree.
        checkup->disordered += !collapsed && order < 0.25 && blocks.agreement <= blocks.weight / 2;
        checkup->majority += (1 + fabs(sum) / n) / 2 / (double)checkup->count;
        energies[i] = sibm_energy(problem, stage->beta, blocks.agreement, sum);
        lowest = energies[i] < energies[lowest] ? i : lowest;
        if (!progress_ok(progress, error)) {
            return false;
        }
    }
    Level level = {0};
    const Answer from = {.n = problem->n, .sides = votes_poll(&stage->samples, lowest)};
    if (!settle(&level, problem, stage->beta, &from, progress, error)) {
        return false;
    }
    // Even a frozen chain sometimes has a spin astray, which costs up to about ln n.
    const double tolerance = 8 * level.spread + 2 * log(n) + 4;
    for (size_t i = 0; i < checkup->count; i++) {
        checkup->is_unsettled[i] = energies[i] > level.mean + tolerance;
        checkup->unsettled += checkup->is_unsettled[i];
        checkup->excess += checkup->is_unsettled[i] ? energies[i] - level.mean : 0;
    }
    checkup->excess /= fmax(1, (double)checkup->unsettled);
    checkup->spread = level.spread;
    return true;
}
