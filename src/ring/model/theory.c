#include "ring/model/theory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_randist.h>

// Three Poisson weights of mean at most POISSON_MEAN sum to less than COUNTS, but for 1e-25.
enum { POISSON_MEAN = 50, COUNTS = 296 };

typedef struct Divergences {
    double alpha, kl;
} Divergences;

static double relative_entropy_term(double p, double q)
{
    return p > 0 ? p * log(p / q) : 0;
}

static Divergences observed_divergences(const Likelihood *laws)
{
    const double p = laws->planted;
    const double q = laws->other;
    if (p == q) {
        return (Divergences){0, 0};
    }
    if (laws->family == FAMILY_POISSON) {
        return (Divergences){gsl_pow_2(sqrt(p) - sqrt(q)), relative_entropy_term(p, q) + q - p};
    }
    if (laws->family == FAMILY_BERNOULLI) {
        return (Divergences){-2 * log(sqrt(p * q) + sqrt((1 - p) * (1 - q))),
                             relative_entropy_term(p, q) + relative_entropy_term(1 - p, 1 - q)};
    }
    const double square = gsl_pow_2((p - q) / laws->sigma);
    return (Divergences){square / 4, square / 2};
}

// The variance of a weight with this mean, when an unobserved one is read as Q's mean.
static double weight_variance(const RingModel *model, double mean)
{
    const Likelihood *laws = &model->likelihood;
    const double observed = likelihood_variance(laws, mean);
    return (1 - model->missing) * (observed + model->missing * gsl_pow_2(mean - laws->other));
}

double ring_spectral_margin(const RingModel *model)
{
    const Likelihood *laws = &model->likelihood;
    const double n = (double)model->n;
    const double degree = 2 * (double)model->k;
    // 2 cos x - 2 cos 2x as a product, which keeps its digits when n is large.
    double gap = 0;
    for (size_t lag = 1; lag <= model->k; lag++) {
        const double angle = M_PI * (double)lag / n;
        gap += 4 * sin(3 * angle) * sin(angle);
    }
    const double signal = (1 - model->missing) * fabs(laws->planted - laws->other) * gap;
    const double noise = 2 * sqrt((n - 1 - degree) * weight_variance(model, laws->other) +
                                  degree * weight_variance(model, laws->planted));
    return signal > 0 ? signal / noise : 0;
}

static void add_small_world(RingTheory *theory, const RingModel *model)
{
    const double n = (double)model->n;
    const double k = (double)model->k;
    // Both methods lose an unobserved edge as they lose a rewired one.
    const double lost = model->eps + (1 - model->eps) * model->missing;
    theory->greedy_margin = model->k >= 2 ? 2 * log(1 / lost) / log(n) : NAN;
    theory->neighbours_margin = (1 - lost) / fmax(pow(log(n) / n, 0.25), sqrt(log(n) / k));
    if (model->missing == 0) {
        theory->exact_eps = model->k >= 2 ? 1 / sqrt(n) : 1 / n;
        theory->almost_exact_eps = 1 - 1 / k;
    }
}

RingTheory ring_theory(const RingModel *model)
{
    const Family family = model->likelihood.family;
    const Divergences observed = observed_divergences(&model->likelihood);
    const double log_n = log((double)model->n);
    const double f = model->missing;
    const double alpha = f > 0 ? 2 * log(1 / (f + (1 - f) * exp(-observed.alpha / 2))) //
                               : observed.alpha;
    const double kl = f < 1 ? (1 - f) * observed.kl : 0;
    RingTheory theory = {
        .alpha = alpha,
        .kl = kl,
        .snr = family == FAMILY_GAUSSIAN ? observed.kl / log_n : NAN,
        .exact_margin = (model->k >= 2 ? 2 : 1) * alpha / log_n,
        .almost_exact_margin = (double)model->k * kl / log_n,
        .lp_margin = alpha / log_n,
        .threshold_margin = f > 0 ? 0 : kl / log_n,
        .greedy_margin = NAN,
        .neighbours_margin = NAN,
        .exact_eps = NAN,
        .almost_exact_eps = NAN,
    };
    if (!isnan(model->eps)) {
        add_small_world(&theory, model);
    }
    return theory;
}

// The law of the sum of `terms` weights. Returns how many values it takes.
static size_t sum_law(Family family, double mean, unsigned terms, double law[COUNTS])
{
    if (terms == 0 || mean == 0) {
        law[0] = 1;
        return 1;
    }
    const size_t count = family == FAMILY_BERNOULLI ? terms + 1 : COUNTS;
    for (unsigned sum = 0; sum < count; sum++) {
        law[sum] = family == FAMILY_BERNOULLI ? gsl_ran_binomial_pdf(sum, mean, terms)
                                              : gsl_ran_poisson_pdf(sum, mean * terms);
    }
    return count;
}

static double counts_beat(const Likelihood *laws, unsigned red, unsigned blue)
{
    double red_law[COUNTS];
    double blue_law[COUNTS];
    const size_t red_count = sum_law(laws->family, laws->planted, red, red_law);
    const size_t blue_count = sum_law(laws->family, laws->other, blue, blue_law);
    const double offset = laws->offset * ((double)blue - (double)red);
    const double tie = 1e-9 * fabs(laws->slope);
    double chance = 0;
    for (size_t r = 0; r < red_count; r++) {
        for (size_t b = 0; b < blue_count; b++) {
            const double gain = laws->slope * ((double)b - (double)r) + offset;
            chance += red_law[r] * blue_law[b] * (gain > tie ? 1 : gain >= -tie ? 0.5 : 0);
        }
    }
    return chance;
}

// The chance that `blue` observed pairs from Q outscore `red` observed pairs from P.
static double observed_beat(const Likelihood *laws, unsigned red, unsigned blue)
{
    if (red + blue == 0) {
        return 0.5;
    }
    if (laws->family == FAMILY_BERNOULLI ||
        (laws->family == FAMILY_POISSON && fmax(laws->planted, laws->other) <= POISSON_MEAN)) {
        return counts_beat(laws, red, blue);
    }
    // Large counts are Gaussian after a square root, with the same alpha.
    return gsl_cdf_ugaussian_Q(sqrt(observed_divergences(laws).alpha * (red + blue)));
}

// The chance that an error with `delta` red and `delta` blue edges beats the truth.
static double error_beats(const RingModel *model, unsigned delta)
{
    double chance = 0;
    for (unsigned red = 0; red <= delta; red++) {
        for (unsigned blue = 0; blue <= delta; blue++) {
            const double share = gsl_ran_binomial_pdf(red, 1 - model->missing, delta) *
                                 gsl_ran_binomial_pdf(blue, 1 - model->missing, delta);
            chance += share > 0 ? share * observed_beat(&model->likelihood, red, blue) : 0;
        }
    }
    return chance;
}

double ring_expected_errors(const RingModel *model)
{
    const double n = (double)model->n;
    const double k = (double)model->k;
    const double two_edges = error_beats(model, 2);
    // An error at the end of a line loses one edge only.
    const bool line = model->shape == SHAPE_LINE;
    const double one_edge = line ? error_beats(model, 1) : 0;
    if (model->k >= 2) {
        return (line ? n - 1 - 2 * k : n) * two_edges + 2 * k * one_edge;
    }
    // Any two edges give a reversal. Any three give four ways to move a stretch, and these are so
    // many that they matter as much. A line cut anywhere may be rejoined in three ways.
    const double reversals = n * (n - 3) / 2;
    const double moves = n * (n - 4) * (1 + 2 * (n - 5) / 3);
    return reversals * two_edges + moves * error_beats(model, 3) + (3 * n - 7) * one_edge;
}

// For k = 2 there are so many reversed stretches and displaced vertices (six edges each) and moved
// stretches (nine) that they rival the swaps. For larger k they are far rarer.
static double expected_far_errors(const RingModel *model)
{
    const double n = (double)model->n, alpha = ring_theory(model).alpha;
    return model->k != 2 ? 0
                         : 1.5 * n * fmax(0, n - 7) * gsl_cdf_ugaussian_Q(sqrt(2 * 6 * alpha)) +
                               2 * n * gsl_pow_2(fmax(0, n - 9)) / 3 *
                                   gsl_cdf_ugaussian_Q(sqrt(2 * 9 * alpha));
}

double ring_exact_chance(const RingModel *model)
{
    return exp(-ring_expected_errors(model) - expected_far_errors(model));
}

// Step 1 fails on any one wrong edge among the start and its neighbours. Step 2 fails on a spurious
// edge that spans k + 1 places, or on two wrong edges together. The counts of those pairs are
// rounded from simulation.
double ring_greedy_chance(const RingModel *model)
{
    if (isnan(model->eps) || model->k < 2 || model->n < 3 * model->k + 1) {
        return NAN;
    }
    if (model->shape == SHAPE_LINE) {
        return 0;
    }
    const double n = (double)model->n, k = (double)model->k, seen = 1 - model->missing;
    const double lost = 1 - seen * model->likelihood.planted, q = seen * model->likelihood.other;
    const double spurious = q * (n - 1); // at one vertex
    const double at_start = (2 * k + 1.5 * k * (k - 1)) * lost + spurious + q * k * (k + 1) / 2;
    return exp(-at_start - spurious - (n - 2 * k) * lost * (2 * (k + 1) * lost + spurious));
}
