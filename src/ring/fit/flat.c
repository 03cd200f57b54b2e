#include "ring/fit/flat.h"

enum { ROUNDS = 5 };

static size_t largest_k(size_t n)
{
    const size_t k = n < 4 ? 1 : (n - 2) / 2;
    return k < LIMIT_K ? k : LIMIT_K;
}

static Family family_of(const Pilot *pilot, const FitHints *hints)
{
    return hints->family ? *hints->family : values_family(&pilot->values);
}

void flat_estimate(Pilot *pilot, const FitHints *hints)
{
    const Profile *profile = &pilot->profile;
    const Values *values = &pilot->values;
    Scoring *scoring = &pilot->scoring;
    const double sign =
        hints->likelihood ? hints->likelihood->slope : profile_mean(profile, 1, 1) - values->mean;
    const size_t k = hints->k ? hints->k
                              : profile_best_k(profile, values->mean, sign < 0 ? -1 : 1,
                                               largest_k(values->n), values->count);
    scoring->band = band_flat(k, scoring->band.shape);
    if (hints->likelihood) {
        scoring->likelihood = *hints->likelihood;
        return;
    }
    const double count = fmax(1, profile_count(profile, 1, k));
    const double planted = profile_mean(profile, 1, k);
    Likelihood laws = values_split(values, family_of(pilot, hints), count, planted);
    // Whole numbers that vary far more than Poisson counts would are measurements.
    if (!hints->family && laws.family == FAMILY_POISSON &&
        laws.sigma * laws.sigma > 3 * values->mean && laws.other > 1) {
        laws = values_split(values, FAMILY_GAUSSIAN, count, planted);
    }
    scoring->likelihood = laws;
}

// The excess of some lags over the noise, as a share of the first lag's.
static double height(const Pilot *pilot, size_t first, size_t last)
{
    const double other = pilot->scoring.likelihood.other;
    if (profile_count(&pilot->profile, first, last) == 0) {
        return 0;
    }
    return (profile_mean(&pilot->profile, first, last) - other) /
           (profile_mean(&pilot->profile, 1, 1) - other);
}

bool flat_is_sharp(const Pilot *pilot)
{
    const size_t k = pilot->scoring.band.k;
    return height(pilot, k, k) - height(pilot, k + 1, k + 1) > 0.75 && pilot_evidence(pilot) > 0;
}

static bool has_long_tail(const Pilot *pilot, size_t k)
{
    return height(pilot, 2 * k + 1, 4 * k + 4) > 0.03 && pilot_z(pilot, 2 * k + 1, 4 * k + 4) > 5;
}

bool flat_is_refuted(const Pilot *pilot)
{
    const size_t k = pilot->scoring.band.k;
    const bool no_step = height(pilot, k, k) - height(pilot, k + 1, k + 1) < 0.25;
    const bool slopes = height(pilot, k, k) < 0.6;
    return has_long_tail(pilot, k) || ((no_step || slopes) && pilot_evidence(pilot) > 0);
}

// An order solved with too small or large a k still has the whole band near its diagonal, so the
// area under the profile points to the right k even where the profile shows no step.
static size_t k_by_area(const Pilot *pilot)
{
    const size_t k = pilot->scoring.band.k;
    const size_t last = 2 * k + 2 < pilot->profile.lags ? 2 * k + 2 : pilot->profile.lags;
    const double area = round(height(pilot, 1, last) * (double)last);
    return area > (double)k && area <= (double)largest_k(pilot->values.n) ? (size_t)area : k;
}

static bool settle(Pilot *pilot, const FitHints *hints, Guess guess)
{
    pilot->scoring.band = band_flat(guess.k, pilot->scoring.band.shape);
    pilot->scoring.likelihood = hints->likelihood ? *hints->likelihood : guess.likelihood;
    for (int round = 0; round < ROUNDS; round++) {
        const size_t flown = pilot->scoring.band.k;
        if (!pilot_fly(pilot)) {
            return false;
        }
        flat_estimate(pilot, hints);
        const size_t k =
            hints->k || pilot->scoring.band.k != flown ? pilot->scoring.band.k : k_by_area(pilot);
        if (k == flown || round + 1 == ROUNDS || flat_is_sharp(pilot) ||
            (!hints->family && has_long_tail(pilot, pilot->scoring.band.k))) {
            break;
        }
        pilot->scoring.band = band_flat(k, pilot->scoring.band.shape);
    }
    return true;
}

// Small instances say little through their tails, and cost little to try again.
static bool is_convincing(const Pilot *pilot)
{
    const size_t n = pilot->values.n;
    return n > 100 ? pilot_evidence(pilot) > 0 : n > 20 && flat_is_sharp(pilot);
}

// A light band is the rarer thing to meet.
static double merit(const Pilot *pilot)
{
    return pilot_evidence(pilot) - (pilot->scoring.likelihood.slope < 0 ? 3 : 0);
}

static size_t largest_guess(size_t n)
{
    return largest_k(n) < 32 ? largest_k(n) : 32;
}

Guess flat_guess(const Pilot *pilot, const FitHints *hints)
{
    return values_guess(&pilot->values, family_of(pilot, hints), hints->k ? hints->k : 1,
                        hints->k ? hints->k : largest_guess(pilot->values.n));
}

bool flat_fit(Pilot *pilot, const FitHints *hints, Guess first)
{
    static const size_t ladder[] = {4, 2, 8, 16, 3, 5, 6, 1};
    const size_t n = pilot->values.n;
    const Family family = family_of(pilot, hints);
    if (!settle(pilot, hints, first)) {
        return false;
    }
    Pool scratch = {0};
    Pilot other = *pilot;
    bool ok =
        answer_make(&other.order, &scratch, ANSWER_ORDER, n) || error_out_of_memory(pilot->error);
    const size_t rungs = hints->k ? 0 : n <= 100 ? COUNT_OF(ladder) : n <= 3000 ? 4 : 1;
    for (size_t i = 0; ok && i < rungs && !is_convincing(pilot); i++) {
        if (ladder[i] == first.k || ladder[i] > largest_guess(n)) {
            continue;
        }
        ok = settle(&other, hints, values_guess(&pilot->values, family, ladder[i], ladder[i]));
        if (ok && merit(&other) > merit(pilot)) {
            pilot->scoring = other.scoring;
            pilot->profile = other.profile;
            answer_set_order(&pilot->order, other.order.order);
        }
    }
    pool_free(&scratch);
    return ok;
}
