#include "ring/fit/fit.h"

#include "ring/fit/fading.h"
#include "ring/fit/flat.h"

// Up to SMALL vertices a profile says little, and below TINY even a clean band may be luck.
enum { SMALL = 64, TINY = 10 };

static const char *const family_names[] = {"gaussian", "poisson", "bernoulli", "empirical"};

static void warn(Fit *fit, const char *format, ...) PRINTF_LIKE(2, 3);

static void warn(Fit *fit, const char *format, ...)
{
    char *warning = fit->warnings[fit->warning_count++];
    TEXT_FROM_ARGUMENTS(warning, sizeof fit->warnings[0], format);
}

// The share of the band's usual excess below which a place counts as a break.
static double break_level(const Pilot *pilot)
{
    const Likelihood *laws = &pilot->scoring.likelihood;
    if (laws->family == FAMILY_EMPIRICAL) {
        return 0.2;
    }
    const double k = (double)pilot->scoring.band.k;
    const double across = k * (k + 1) / 2;
    const double gap = laws->planted - laws->other;
    // Noise lifts a true break above 0, while a lost vertex leaves as little as a third.
    const double clear = fmax(0.2, fmin(0.4, 2.5 * laws->sigma / fabs(gap) / sqrt(across)));
    // A ring has n places at which to look weak by chance. The laws were fitted with any break
    // counted in, which flatters it by about 1.
    const double telling =
        ((1 - log((double)pilot->values.n)) / across - laws->offset) / laws->slope;
    return fmin(clear, (telling - laws->other) / gap);
}

static bool count_breaks(const Pilot *pilot, size_t *breaks)
{
    return profile_count_breaks(&pilot->scoring, &pilot->order, pilot->scoring.likelihood.other,
                                break_level(pilot), breaks) ||
           error_out_of_memory(pilot->error);
}

// Under the paper's model, a line is one break, or two that more search cannot mend. More breaks
// are a failed search. Real data that falls into any number of pieces is a line.
static bool choose_shape(Pilot *pilot, bool searched)
{
    const bool fading = pilot->scoring.likelihood.family == FAMILY_EMPIRICAL;
    size_t breaks = 0;
    pilot->scoring.band.shape = fading ? SHAPE_LINE : SHAPE_RING;
    if (!count_breaks(pilot, &breaks) || (searched && breaks > 0 && breaks <= 3 &&
                                          !(pilot_refine(pilot) && count_breaks(pilot, &breaks)))) {
        return false;
    }
    pilot->scoring.band.shape =
        breaks > 0 && (fading || breaks <= (searched ? 2U : 1U)) ? SHAPE_LINE : SHAPE_RING;
    return true;
}

static bool fit_given_order(Pilot *pilot, const FitHints *hints)
{
    if (!hints->order) {
        return false;
    }
    answer_set_order(&pilot->order, hints->order->order);
    pilot_measure(pilot);
    flat_estimate(pilot, hints);
    return flat_is_sharp(pilot);
}

// What was fitted to noise is no guide, so take heavy weights to mean close, as the user would.
static void fit_nothing(Pilot *pilot, const FitHints *hints)
{
    const size_t n = pilot->values.n;
    const size_t k = hints->k ? hints->k : n >= 12 ? 2 : 1;
    if (!hints->likelihood && pilot->scoring.likelihood.family != FAMILY_EMPIRICAL) {
        const double gap = sqrt(pilot->values.variance * log((double)n) / (double)k);
        const double planted =
            fmin(pilot->values.mean + gap, (pilot->values.mean + pilot->values.most) / 2);
        pilot->scoring.likelihood = values_split(&pilot->values, pilot->scoring.likelihood.family,
                                                 (double)(n * k), planted);
        pilot->scoring.band = band_flat(k, pilot->scoring.band.shape);
    }
}

// The paper's model is tried first where the values look like its own, and otherwise only if a
// fading band turns out to have one sharp edge.
static bool fit_score(Pilot *pilot, const FitHints *hints, Pool *pool, Fit *fit)
{
    const Guess guess = flat_guess(pilot, hints);
    if (hints->family) {
        return flat_fit(pilot, hints, guess);
    }
    if (values_fit_guess(&pilot->values, &guess) && !fading_needs_balance(pilot)) {
        if (!flat_fit(pilot, hints, guess)) {
            return false;
        }
        const bool light = pilot->scoring.likelihood.slope < 0;
        if (light ? flat_is_sharp(pilot) || pilot_evidence(pilot) > 0 : !flat_is_refuted(pilot)) {
            return true;
        }
    }
    if (!fading_fit(pilot, hints, pool, fit) || pilot->values.variance == 0) {
        return pilot->values.variance == 0;
    }
    Pilot flat = *pilot;
    flat_estimate(&flat, hints);
    const Guess found = {flat.scoring.band.k, flat.scoring.likelihood};
    return flat_is_refuted(&flat) || pilot_evidence(&flat) < 0 || flat_fit(pilot, hints, found);
}

// A few wild values, such as a code for "missing", would set the scale of everything.
static bool tame(Pilot *pilot, Pool *pool, Fit *fit)
{
    const Weights *observed = pilot->scoring.weights;
    const Extremes *extremes = &pilot->extremes;
    if (!extremes_find(&pilot->extremes, observed, pilot->error)) {
        return false;
    }
    if (extremes->wild_rows == 0 || extremes->wild_rows > 2 + observed->n / 25) {
        return true;
    }
    Weights *copy = POOL_ARRAY(pool, 1, Weights);
    if (!pool_ok(pool, pilot->error) || !weights_clone(copy, pool, observed, pilot->error)) {
        return false;
    }
    warn(fit,
         "most weights lie from %.3g to %.3g, so the few far outside (%.3g to %.3g) are clipped in "
         "the score",
         extremes->least, extremes->most, pilot->values.least, pilot->values.most);
    extremes_clip(extremes, copy);
    pilot->scoring.weights = copy;
    values_measure(&pilot->values, copy);
    return extremes_find(&pilot->extremes, copy, pilot->error);
}

static bool estimate(Pilot *pilot, const FitHints *hints, Pool *pool, Fit *fit)
{
    if (fit_given_order(pilot, hints)) {
        return hints->shape || choose_shape(pilot, false);
    }
    const size_t n = pilot->values.n;
    bool evident = false;
    if ((!hints->likelihood && !tame(pilot, pool, fit)) ||
        (!hints->family && n <= SMALL && !fading_try_line(pilot, hints, &evident))) {
        return false;
    }
    if (evident) {
        return true;
    }
    if (!fit_score(pilot, hints, pool, fit) ||
        (pilot->values.variance > 0 && !pilot_beats_noise(pilot, &evident))) {
        return false;
    }
    fit->no_band = !evident;
    if (!evident && (n >= TINY || pilot->scoring.likelihood.slope < 0)) {
        fit_nothing(pilot, hints);
        return true;
    }
    return hints->shape || choose_shape(pilot, true);
}

static bool check_family(const Values *values, const FitHints *hints, Error *error)
{
    if (hints->family && *hints->family == FAMILY_BERNOULLI &&
        (values->least < 0 || values->most > 1)) {
        return error_set(error,
                         "this model takes weights of 0 and 1, but the file's run from %g to %g",
                         values->least, values->most);
    }
    if (hints->family && *hints->family == FAMILY_POISSON && values->least < 0) {
        return error_set(error, "the poisson model takes counts, but the file has a weight of %g",
                         values->least);
    }
    return true;
}

static void summarise(Fit *fit, const FitHints *hints)
{
    const Band *band = &fit->scoring.band;
    const Likelihood *laws = &fit->scoring.likelihood;
    const bool all_stated = hints->likelihood && hints->k && hints->shape;
    TEXT_FORMAT(fit->summary, "%s a %s with k = %zu; ", all_stated ? "assumed" : "fitted",
                shape_name(band->shape), band->k);
    TEXT_APPEND(fit->summary, "%s", fit->balanced ? "rows balanced for coverage; " : "");
    if (laws->family == FAMILY_EMPIRICAL) {
        TEXT_APPEND(fit->summary, "weights scored over %zu lag%s", band->reach,
                    text_plural(band->reach));
    } else {
        const bool binary = laws->family == FAMILY_BERNOULLI;
        TEXT_APPEND(fit->summary, "%s, %s = %.3g, %s = %.3g", family_names[laws->family],
                    binary ? "p" : "mu", laws->planted, binary ? "q" : "nu", laws->other);
    }
    if (laws->family == FAMILY_GAUSSIAN) {
        TEXT_APPEND(fit->summary, ", noise %.3g", laws->sigma);
    }
    if (fit->holes > 0) {
        warn(fit,
             "about %zu of the closest pairs are empty, as when the first off-diagonal is zeroed: "
             "they are taken as neighbours",
             fit->holes);
    }
    if (!hints->likelihood && laws->slope < 0 && !fit->no_band) {
        warn(fit, "the band is lighter than the rest, so small weights are taken to mean close");
    }
}

// Too few vertices, or weights all equal: there is nothing to estimate.
static void fit_trivially(Pilot *pilot, const FitHints *hints, Fit *fit)
{
    const Values *values = &pilot->values;
    const double spread = sqrt(values->variance);
    pilot->scoring.likelihood =
        hints->likelihood
            ? *hints->likelihood
            : likelihood_make(FAMILY_EMPIRICAL, values->mean + spread, values->mean, spread);
    if (values->n < 4) {
        pilot->scoring.band.shape = SHAPE_LINE;
        pilot->scoring.band.reach = values->n > 1;
        warn(fit, "%zu %s too few to show a band", values->n,
             values->n == 1 ? "vertex is" : "vertices are");
    } else {
        warn(fit, "all weights are equal, so every order is as good as this one");
    }
    fit->no_band = true;
}

bool fit_ring(const Weights *observed, const FitHints *hints, Pool *pool, Fit *fit,
              Progress *progress, Error *error)
{
    const size_t n = observed->n;
    if (hints->k > 1 && n < 2 * hints->k + 2) {
        return error_set(error, "k = %zu is too large for n = %zu: a band needs n >= 2k + 2",
                         hints->k, n);
    }
    *fit = (Fit){0};
    Pilot pilot = {
        .scoring = {.weights = observed,
                    .band = band_flat(hints->k ? hints->k : 1,
                                      hints->shape ? *hints->shape : SHAPE_RING)},
        .seed = rng_make(hints->seed, STREAM_FIT, UINT64_MAX).state[0],
        .progress = progress,
        .error = error,
    };
    values_measure(&pilot.values, observed);
    Pool scratch = {0};
    bool ok = check_family(&pilot.values, hints, error);
    if (ok && (n < 4 || pilot.values.variance == 0)) {
        fit_trivially(&pilot, hints, fit);
    } else if (ok && hints->likelihood && hints->k && hints->shape) {
        pilot.scoring.likelihood = *hints->likelihood;
    } else if (ok) {
        ok = (answer_make(&pilot.order, &scratch, ANSWER_ORDER, n) || error_out_of_memory(error)) &&
             estimate(&pilot, hints, pool, fit);
        if (fit->no_band) {
            warn(
                fit,
                n < TINY
                    ? "there are too few vertices to tell this band from noise"
                    : "no band was found beyond what noise would give, so the order means nothing");
        }
    }
    pool_free(&scratch);
    fit->scoring = pilot.scoring;
    summarise(fit, hints);
    return ok;
}
