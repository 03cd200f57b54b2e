#include "ring/fit/flat.h"

enum { MOST_CLIMBS = 12 };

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
    const double spill = height(pilot, k + 1, k + 3) * 3;
    return height(pilot, k, k) > 0.85 && spill < 0.3 && pilot_evidence(pilot) > 0;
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

// A search fills whatever band it is given, so each k seems to confirm itself, and only runs at
// several can tell which is right.
typedef struct Contest {
    Pilot *best;
    Pilot rival;
    const FitHints *hints;
    bool tried[LIMIT_K + 1];
} Contest;

// A light band is the rarer thing to meet.
static double merit(const Pilot *pilot)
{
    return pilot_evidence(pilot) - (pilot->scoring.likelihood.slope < 0 ? 3 : 0);
}

static bool fly_guess(Pilot *pilot, const FitHints *hints, Guess guess)
{
    pilot->scoring.band = band_flat(guess.k, pilot->scoring.band.shape);
    pilot->scoring.likelihood = hints->likelihood ? *hints->likelihood : guess.likelihood;
    if (!pilot_fly(pilot)) {
        return false;
    }
    flat_estimate(pilot, hints);
    return true;
}

static bool challenge(Contest *contest, Guess guess)
{
    Pilot *best = contest->best;
    Pilot *rival = &contest->rival;
    contest->tried[guess.k] = true;
    if (!fly_guess(rival, contest->hints, guess)) {
        return false;
    }
    if (merit(rival) > merit(best)) {
        best->scoring = rival->scoring;
        best->profile = rival->profile;
        answer_set_order(&best->order, rival->order.order);
    }
    return true;
}

// The next k to try near the best so far, or 0. An order solved with the wrong k still has the
// whole band near its diagonal, so the area under the profile comes first.
static size_t next_k(const Contest *contest)
{
    const Pilot *best = contest->best;
    const size_t k = best->scoring.band.k;
    const size_t last = 2 * k + 2 < best->profile.lags ? 2 * k + 2 : best->profile.lags;
    const double area = round(height(best, 1, last) * (double)last);
    const size_t choices[] = {area >= 1 && area <= LIMIT_K ? (size_t)area : k, k, k - 1, k + 1};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (choices[i] >= 1 && choices[i] <= largest_k(best->values.n) &&
            !contest->tried[choices[i]]) {
            return choices[i];
        }
    }
    return 0;
}

// Small instances say little through their profile, and cost little to try again.
static bool is_settled(const Pilot *pilot, const FitHints *hints)
{
    return (pilot->values.n > 20 && flat_is_sharp(pilot)) ||
           (!hints->family && has_long_tail(pilot, pilot->scoring.band.k) &&
            pilot_evidence(pilot) > 0);
}

static bool climb(Contest *contest)
{
    const Pilot *best = contest->best;
    for (int round = 0; round < MOST_CLIMBS && !is_settled(best, contest->hints); round++) {
        const size_t k = next_k(contest);
        if (k == 0 || (best->values.n > 100 && pilot_evidence(best) < 0)) {
            break;
        }
        // A narrower band holds the same weight in fewer edges.
        Likelihood laws = best->scoring.likelihood;
        const double planted =
            profile_mean(&best->profile, 1, k < best->scoring.band.k ? k : best->scoring.band.k);
        laws =
            values_split(&best->values, laws.family, profile_count(&best->profile, 1, k), planted);
        if (!challenge(contest, (Guess){k, laws})) {
            return false;
        }
    }
    return true;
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
    static const size_t ladder[] = {4, 2, 8, 16};
    const size_t n = pilot->values.n;
    if (!fly_guess(pilot, hints, first)) {
        return false;
    }
    if (hints->k) {
        return true;
    }
    Pool scratch = {0};
    Contest contest = {.best = pilot, .rival = *pilot, .hints = hints};
    contest.tried[first.k] = true;
    bool ok = answer_make(&contest.rival.order, &scratch, ANSWER_ORDER, n) ||
              error_out_of_memory(pilot->error);
    for (size_t i = 0; ok && i < (n <= 3000 ? COUNT_OF(ladder) : 1); i++) {
        const size_t k = ladder[i];
        const bool lost = n > 100 ? pilot_evidence(pilot) < 0 : !is_settled(pilot, hints);
        if (lost && !contest.tried[k] && k <= largest_guess(n)) {
            ok = challenge(&contest, values_guess(&pilot->values, family_of(pilot, hints), k, k));
        }
    }
    ok = ok && climb(&contest);
    pool_free(&scratch);
    return ok;
}
