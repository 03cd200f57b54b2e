#include "ring/fit/fading.h"

#include "ring/fit/balance.h"
#include "ring/fit/holes.h"

enum { DEFAULT_K = 3, STEEP_REACH = 6, MOST_REACH = 48 };

bool fading_needs_balance(const Pilot *pilot)
{
    const Values *values = &pilot->values;
    // Chance alone gives 1, with a standard error of sqrt(2 / n).
    return values->least >= 0 && pilot->extremes.peaks_vary_with_sums &&
           values_family(values) != FAMILY_BERNOULLI &&
           values->unevenness > 1.5 + 6 / sqrt((double)values->n);
}

// Balancing makes a giant of the one count in a nearly empty row, so the result is clipped.
static bool balance(const Pilot *pilot, Weights *weights)
{
    Extremes extremes;
    if (!balance_rows(weights, pilot->values.whole, pilot->progress, pilot->error) ||
        !extremes_find(&extremes, weights, pilot->error)) {
        return false;
    }
    extremes_clip(&extremes, weights);
    return true;
}

static bool prepare(Pilot *pilot, Pool *pool, Fit *fit)
{
    if (pilot->values.least < 0) {
        return true;
    }
    Weights *copy = POOL_ARRAY(pool, 1, Weights);
    fit->balanced = fading_needs_balance(pilot);
    if (!pool_ok(pool, pilot->error) ||
        !weights_clone(copy, pool, pilot->scoring.weights, pilot->error) ||
        (fit->balanced && !balance(pilot, copy)) ||
        (values_family(&pilot->values) != FAMILY_BERNOULLI &&
         !holes_fill(copy, pool, &fit->holes, pilot->error))) {
        return false;
    }
    if (fit->balanced || fit->holes > 0) {
        pilot->scoring.weights = copy;
        values_measure(&pilot->values, copy);
    } else {
        weights_release(copy, pool);
    }
    return true;
}

// Lag d weighs ln((reach + 1) / d) where weight falls steeply, and tapers evenly where it does not.
static Band fading_band(const Pilot *pilot, const FitHints *hints, size_t reach, bool steep)
{
    const size_t n = pilot->values.n;
    const size_t k = n >= 2 * DEFAULT_K + 2 ? DEFAULT_K : 1;
    Band band = band_flat(hints->k ? hints->k : k, pilot->scoring.band.shape);
    band.reach = 2 * reach < n ? reach : (n - 1) / 2;
    for (size_t lag = 1; lag <= LIMIT_K; lag++) {
        const double end = (double)band.reach + 1;
        const double weight = steep ? log(end / (double)lag) : (end - (double)lag) / (end - 1);
        band.lag[lag] = (float)fmax(0, weight);
    }
    return band;
}

// There is no law here, only a scale: an edge of the band is worth a few times ln n.
static Likelihood standardise(const Values *values, double planted)
{
    const double gap = fmax(planted - values->mean, 0.1 * sqrt(values->variance));
    const double tightest = gap / sqrt(4 * log((double)values->n));
    const double loosest = gap / sqrt(log((double)values->n));
    return likelihood_make(FAMILY_EMPIRICAL, values->mean + gap, values->mean,
                           fmin(fmax(sqrt(values->variance), tightest), loosest));
}

// The first lag past the search's own reach at which the excess has halved.
static size_t half_width(const Pilot *pilot)
{
    const Profile *profile = &pilot->profile;
    const double top = profile_mean(profile, 1, 2) - pilot->values.mean;
    size_t lag = 2;
    while (lag + 2 < profile->lags &&
           profile_mean(profile, lag, lag + 2) - pilot->values.mean > top / 2) {
        lag++;
    }
    return lag;
}

// The best ring of a line's data is the line folded in two, with no break to give it away. The best
// line of a ring's data is only the ring cut open, so that is the shape to try.
static void open_the_ring(Pilot *pilot, const FitHints *hints)
{
    pilot->scoring.band.shape = hints->shape ? *hints->shape : SHAPE_LINE;
}

// Whether weight falls with nearly every step away from the diagonal, as noise never does.
static bool is_robinson(const Weights *weights, const Answer *order)
{
    const size_t n = order->n;
    size_t falls = 0;
    size_t rises = 0;
    for (size_t i = 0; i < n; i++) {
        for (size_t j = i + 2; j < n; j++) {
            const float far = weights_at(weights, order->order[i], order->order[j]);
            const float left = weights_at(weights, order->order[i], order->order[j - 1]);
            const float below = weights_at(weights, order->order[i + 1], order->order[j]);
            falls += (size_t)(far < left) + (size_t)(far < below);
            rises += (size_t)(far > left) + (size_t)(far > below);
        }
    }
    return 4 * falls > 3 * (n - 1) * (n - 2) && (n < 8 ? rises == 0 : 10 * rises < falls);
}

bool fading_try_line(Pilot *pilot, const FitHints *hints, bool *fits)
{
    const Values *values = &pilot->values;
    const Scoring before = pilot->scoring;
    open_the_ring(pilot, hints);
    pilot->scoring.band = fading_band(pilot, hints, values->n, false);
    pilot->scoring.likelihood = standardise(values, values->mean + sqrt(values->variance));
    if (!pilot_fly(pilot)) {
        return false;
    }
    *fits = is_robinson(pilot->scoring.weights, &pilot->order);
    pilot->scoring = *fits ? pilot->scoring : before;
    return true;
}

bool fading_fit(Pilot *pilot, const FitHints *hints, Pool *pool, Fit *fit)
{
    Scoring *scoring = &pilot->scoring;
    const Values *values = &pilot->values;
    if (!prepare(pilot, pool, fit)) {
        return false;
    }
    if (values->variance == 0) {
        return true;
    }
    open_the_ring(pilot, hints);
    // Wide enough to see through noise; the profile then tells whether less will do.
    scoring->band = fading_band(pilot, hints, 2 * STEEP_REACH, true);
    scoring->likelihood = standardise(values, values->mean + 2 * sqrt(values->variance));
    if (!pilot_fly(pilot)) {
        return false;
    }
    const size_t width = half_width(pilot);
    const bool steep = width <= STEEP_REACH;
    const size_t reach = steep ? STEEP_REACH : 2 * width < MOST_REACH ? 2 * width : MOST_REACH;
    scoring->band = fading_band(pilot, hints, reach, steep);
    scoring->likelihood = standardise(values, profile_mean(&pilot->profile, 1, reach));
    return pilot_fly(pilot);
}
