#include "study/sweep/totals.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

static const double upper_quantile = 0.975;

static Estimate wilson(const TrialTotals *tally)
{
    const double z = gsl_cdf_ugaussian_Pinv(upper_quantile);
    const double trials = (double)tally->trials;
    const double exact = (double)tally->exact;
    const double centre = (exact + z * z / 2) / (trials + z * z);
    const double reach = z * sqrt(exact * (trials - exact) / trials + z * z / 4) / (trials + z * z);
    return (Estimate){exact / trials, tally->exact == 0 ? 0 : centre - reach,
                      tally->exact == tally->trials ? 1 : centre + reach};
}

static Estimate student(const TrialTotals *tally, double total)
{
    const double trials = (double)tally->trials;
    const double mean = (double)tally->missed / trials;
    if (tally->trials < 2) {
        return (Estimate){mean / total, 0, 1};
    }
    const double squares = 0x1p32 * (double)tally->squares_high + (double)tally->squares_low;
    const double variance = fmax(0, squares - trials * mean * mean) / (trials - 1);
    const double reach = gsl_cdf_tdist_Pinv(upper_quantile, trials - 1) * sqrt(variance / trials);
    return (Estimate){mean / total, fmax(0, (mean - reach) / total),
                      fmin(1, (mean + reach) / total)};
}

SweepRow trial_totals_add(TrialTotals *tally, Trial trial)
{
    if (!trial.exact && (tally->exact == tally->trials || trial.seed < tally->failed_seed)) {
        tally->failed_seed = trial.seed;
    }
    const uint64_t square = trial.missed * trial.missed;
    tally->trials++;
    tally->exact += trial.exact;
    tally->missed += trial.missed;
    tally->squares_high += square >> 32;
    tally->squares_low += square & UINT32_MAX;
    return (SweepRow){tally->trials, wilson(tally), student(tally, fmax(1, (double)trial.total)),
                      trial.algorithm, tally->failed_seed};
}
