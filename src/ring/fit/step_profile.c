#include "ring/fit/step_profile.h"

// This many places pin every mean down.
enum { MEASURED_PLACES = 20000 };

void step_profile_measure(StepProfile *profile, const Weights *weights, const Vertex *order,
                          Shape shape, size_t lags)
{
    const size_t n = weights->n;
    const size_t last = shape == SHAPE_RING ? n / 2 : n - 1;
    lags = lags < STEP_LAGS ? lags : STEP_LAGS;
    *profile = (StepProfile){.lags = lags < last ? lags : last};
    const size_t stride = 1 + n / MEASURED_PLACES;
    for (size_t place = 0; place < n; place += stride) {
        for (size_t lag = 1; lag <= profile->lags && (shape == SHAPE_RING || place + lag < n);
             lag++) {
            const float w = weights_at(weights, order[place], order[place_wrap(place + lag, n)]);
            const double share = (double)stride * (shape == SHAPE_RING && 2 * lag == n ? 0.5 : 1);
            if (!isnan(w)) {
                profile->count[lag] += share;
                profile->sum[lag] += share * w;
            }
        }
    }
}

static double total(const double *by_lag, size_t lags, size_t k)
{
    double sum = 0;
    for (size_t lag = 1; lag <= k && lag <= lags; lag++) {
        sum += by_lag[lag];
    }
    return sum;
}

double step_profile_count(const StepProfile *profile, size_t k)
{
    return total(profile->count, profile->lags, k);
}

double step_profile_mean(const StepProfile *profile, size_t k)
{
    return total(profile->sum, profile->lags, k) / fmax(1, step_profile_count(profile, k));
}

// The root of the sum of squares between the band and the rest, with the sign of the band.
static double contrast(const StepProfile *profile, StepBackground all, size_t k)
{
    const double count = step_profile_count(profile, k);
    return (step_profile_mean(profile, k) - all.mean) *
           sqrt(count * all.count / fmax(1, all.count - count));
}

size_t step_best_k(const StepProfile *profile, StepBackground all, double sign)
{
    size_t best = 1;
    double most = -INFINITY;
    for (size_t k = 1; k <= LIMIT_K && k <= profile->lags; k++) {
        const double size = sign * contrast(profile, all, k);
        if (size > most) {
            most = size;
            best = k;
        }
    }
    return best;
}

// Twice the log-likelihood that `count` cells of mean `found` lose under the mean `model`.
static double deviance(bool counts, double noise, double count, double found, double model)
{
    if (!counts) {
        return count * (found - model) * (found - model) / noise;
    }
    model = fmax(model, 1e-12);
    return 2 * count * ((found > 0 ? found * log(found / model) : 0) - found + model);
}

double step_misfit(const StepProfile *profile, StepBackground all, size_t k)
{
    const double count = step_profile_count(profile, k);
    const double inside = step_profile_mean(profile, k);
    const double outside = (all.count * all.mean - count * inside) / fmax(1, all.count - count);
    const double noise =
        fmax(1e-9 * all.variance, all.variance - pow(contrast(profile, all, k), 2) / all.count);
    const double explained = deviance(all.counts, noise, count, inside, all.mean);
    // Chi-square has mean 1 for each lag, and is allowed two of its deviations.
    double left = -(double)profile->lags - 2 * sqrt(2 * (double)profile->lags);
    for (size_t lag = 1; lag <= profile->lags; lag++) {
        left +=
            deviance(all.counts, noise, profile->count[lag],
                     profile->sum[lag] / fmax(1, profile->count[lag]), lag <= k ? inside : outside);
    }
    return left > 0 ? (double)k * left / explained : 0;
}
