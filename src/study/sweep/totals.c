#include "study/sweep/totals.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

static const double upper_quantile = 0.975;

Estimate estimate_share(double share, uint64_t trials)
{
    const double z = gsl_cdf_ugaussian_Pinv(upper_quantile), count = (double)trials;
    const double centre = (share * count + z * z / 2) / (count + z * z);
    const double reach = z * sqrt(count * share * (1 - share) + z * z / 4) / (count + z * z);
    return (Estimate){share, share == 0 ? 0 : centre - reach, share == 1 ? 1 : centre + reach};
}

static Estimate student(const TrialTotals *totals, double total)
{
    const double trials = (double)totals->trials;
    const double mean = (double)totals->missed / trials;
    if (totals->trials < 2) {
        return (Estimate){mean / total, 0, 1};
    }
    const double squares = 0x1p32 * (double)totals->squares_high + (double)totals->squares_low;
    const double variance = fmax(0, squares - trials * mean * mean) / (trials - 1);
    const double reach = gsl_cdf_tdist_Pinv(upper_quantile, trials - 1) * sqrt(variance / trials);
    return (Estimate){mean / total, fmax(0, (mean - reach) / total),
                      fmin(1, (mean + reach) / total)};
}

SweepRow trial_totals_add(TrialTotals *totals, Trial trial)
{
    if (!trial.exact && (totals->exact == totals->trials || trial.seed < totals->failed_seed)) {
        totals->failed_seed = trial.seed;
    }
    const uint64_t square = trial.missed * trial.missed;
    totals->trials++;
    totals->exact += trial.exact;
    totals->missed += trial.missed;
    totals->squares_high += square >> 32;
    totals->squares_low += square & UINT32_MAX;
    return (SweepRow){
        totals->trials,
        estimate_share((double)totals->exact / (double)totals->trials, totals->trials),
        student(totals, fmax(1, (double)trial.total)), totals->failed_seed};
}
