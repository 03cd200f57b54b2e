#include "ring/fit/profile.h"

#include <gsl/gsl_statistics_double.h>

void profile_measure(Profile *profile, const Weights *weights, const Answer *order, size_t lags)
{
    const size_t n = order->n;
    lags = lags < PROFILE_LAGS ? lags : PROFILE_LAGS;
    *profile = (Profile){.lags = lags < (n - 1) / 2 ? lags : (n - 1) / 2};
    // Some thousands of places pin every mean down.
    const size_t stride = 1 + n / 20000;
    for (size_t place = 0; place < n; place += stride) {
        for (size_t lag = 1; lag <= profile->lags; lag++) {
            const float w =
                weights_at(weights, order->order[place], order->order[(place + lag) % n]);
            if (!isnan(w)) {
                profile->count[lag] += (double)stride;
                profile->sum[lag] += (double)stride * w;
            }
        }
    }
}

static double total(const double *by_lag, size_t lags, size_t first, size_t last)
{
    double sum = 0;
    for (size_t lag = first; lag <= last && lag <= lags; lag++) {
        sum += by_lag[lag];
    }
    return sum;
}

double profile_count(const Profile *profile, size_t first, size_t last)
{
    return total(profile->count, profile->lags, first, last);
}

double profile_mean(const Profile *profile, size_t first, size_t last)
{
    return total(profile->sum, profile->lags, first, last) /
           fmax(1, profile_count(profile, first, last));
}

size_t profile_best_k(const Profile *profile, double background, double sign, size_t most_k,
                      double pairs)
{
    size_t best = 1;
    double best_size = -INFINITY;
    for (size_t k = 1; k <= most_k && k <= profile->lags; k++) {
        const double count = profile_count(profile, 1, k);
        const double size = sign * (profile_mean(profile, 1, k) - background) *
                            sqrt(count / fmax(1, pairs - count));
        if (size > best_size) {
            best_size = size;
            best = k;
        }
    }
    return best;
}

bool profile_count_breaks(const Scoring *scoring, const Answer *order, double background,
                          double share, size_t *breaks)
{
    const size_t n = order->n;
    const size_t reach = scoring->band.reach;
    Pool scratch = {0};
    double *across = POOL_ARRAY(&scratch, n, double); // the gap after each place
    double *weighed = POOL_ARRAY(&scratch, n, double);
    if (scratch.failed) {
        pool_free(&scratch);
        return false;
    }
    const double sign = scoring->likelihood.slope < 0 ? -1 : 1;
    for (size_t place = 0; place < n; place++) {
        double excess = 0;
        double weight = 0;
        for (size_t lag = reach; lag >= 1; lag--) {
            const float w =
                weights_at(scoring->weights, order->order[place], order->order[(place + lag) % n]);
            excess += isnan(w) ? 0 : scoring->band.lag[lag] * sign * (w - background);
            weight += isnan(w) ? 0 : scoring->band.lag[lag];
            across[(place + lag - 1) % n] += excess;
            weighed[(place + lag - 1) % n] += weight;
        }
    }
    for (size_t place = 0; place < n; place++) {
        weighed[place] = across[place] =
            weighed[place] > 0 ? across[place] / weighed[place] : INFINITY;
    }
    const double level = share * gsl_stats_median(weighed, 1, n);
    *breaks = 0;
    for (size_t place = 0; place < n; place++) {
        *breaks += across[place] < level && across[(place + 1) % n] >= level;
    }
    pool_free(&scratch);
    return true;
}
