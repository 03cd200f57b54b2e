#include "ring/fit/values.h"

#include <gsl/gsl_cdf.h>
#include <stdlib.h>

#include "graph/weight_summary.h"

// Where the pairs (u, v) with v > u begin in row u.
static size_t upper_start(Row row, Vertex u)
{
    size_t i = row.columns ? 0 : u + 1;
    while (i < row.count && row_column(row, i) < u) {
        i++;
    }
    return i;
}

static void measure_range(Values *values, const Weights *weights)
{
    const double pairs = (double)weights->n * (double)(weights->n - 1) / 2;
    const bool has_zeros = !weights->dense && (double)weights_entries(weights) / 2 < pairs;
    float least = has_zeros ? 0 : INFINITY;
    float most = -least;
    double sum = 0;
    size_t missing = 0;
    bool whole = true;
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = upper_start(row, u); i < row.count; i++) {
            const float w = row.values[i];
            if (isnan(w)) {
                missing++;
                continue;
            }
            least = w < least ? w : least;
            most = w > most ? w : most;
            sum += w;
            whole = whole && w == floorf(w);
        }
    }
    values->count = pairs - (double)missing;
    values->mean = values->count > 0 ? sum / values->count : 0;
    values->least = values->count > 0 ? least : 0;
    values->most = values->count > 0 ? most : 0;
    values->whole = whole;
}

static void fill_bins(Values *values, const Weights *weights)
{
    const double scale = (VALUE_BINS - 1) / (values->most - values->least);
    double zeros = values->count;
    double squares = 0;
    for (Vertex u = 0; u < weights->n; u++) {
        const Row row = weights_row(weights, u);
        for (size_t i = upper_start(row, u); i < row.count; i++) {
            const double w = row.values[i];
            if (!isnan(w)) {
                const int bin = (int)((w - values->least) * scale);
                values->bin_count[bin]++;
                values->bin_mean[bin] += w;
                squares += (w - values->mean) * (w - values->mean);
                zeros--;
            }
        }
    }
    if (zeros > 0) {
        values->bin_count[(int)(-values->least * scale)] += zeros;
    }
    values->variance = (squares + zeros * values->mean * values->mean) / values->count;
    for (size_t bin = 0; bin < VALUE_BINS; bin++) {
        values->bin_mean[bin] /= fmax(1, values->bin_count[bin]);
    }
}

bool values_rows_are_alike(const Values *values)
{
    // Chance gives 1, with a standard error of sqrt(2 / n), and the ends of a line a little more.
    return values->row_squares < (1.5 + 6 / sqrt((double)values->n)) * values->variance;
}

static double row_squares(const Values *values, const Weights *weights)
{
    const size_t stride = 1 + weights_entries(weights) / 300000;
    double squares = 0;
    double rows = 0;
    for (size_t u = 0; u < weights->n; u += stride) {
        const WeightSummary row = weights_summarise_row(weights, (Vertex)u);
        squares += pow(row.sum - row.observed * values->mean, 2) / fmax(1, row.observed);
        rows++;
    }
    return squares / rows;
}

void values_measure(Values *values, const Weights *weights)
{
    *values = (Values){.n = weights->n};
    measure_range(values, weights);
    if (values->most > values->least) {
        fill_bins(values, weights);
        values->row_squares = row_squares(values, weights);
    }
}

Family values_family(const Values *values)
{
    if (!values->whole || values->least < 0) {
        return FAMILY_GAUSSIAN;
    }
    if (values->most <= 1) {
        return FAMILY_BERNOULLI;
    }
    // Counts vary at least as much as their mean; rounded measurements need not.
    return values->variance > 0.8 * values->mean ? FAMILY_POISSON : FAMILY_GAUSSIAN;
}

static double log_moment(const Values *values, double tilt, double centre)
{
    double sum = 0;
    for (size_t bin = 0; bin < VALUE_BINS; bin++) {
        if (values->bin_count[bin] > 0) {
            sum += values->bin_count[bin] * exp(tilt * (values->bin_mean[bin] - centre));
        }
    }
    return log(sum / values->count);
}

double values_rate(const Values *values, double mean)
{
    // Every tilt gives a bound, so a coarse search for the best one is safe.
    const double unit = (mean > values->mean ? 1 : -1) / (values->most - values->least);
    double best = 0;
    for (int step = -60; step < 48; step++) {
        best = fmax(best, -log_moment(values, unit * pow(1.1, step), mean));
    }
    return fmin(best, log(values->count));
}

Likelihood values_split(const Values *values, Family family, double count, double planted)
{
    const double share = fmin(count / values->count, 0.9);
    double other = (values->mean - share * planted) / (1 - share);
    const double gap = planted - other;
    const double between = share * (1 - share) * gap * gap;
    // Half an observation of doubt keeps a weight that was never seen from counting as impossible.
    if (family == FAMILY_BERNOULLI || family == FAMILY_POISSON) {
        const double doubt = 0.5 / values->count;
        const double most = family == FAMILY_BERNOULLI ? 1 : INFINITY;
        planted = fmin(fmax(planted, doubt / share), most - doubt / share);
        other = fmin(fmax(other, doubt), most - doubt);
    }
    return likelihood_make(family, planted, other,
                           sqrt(fmax(values->variance - between, gap * gap / 400)));
}

// Up to a constant.
static double mixture_log_likelihood(const Values *values, const Likelihood *laws, double share)
{
    const double log_scale = log(laws->family == FAMILY_POISSON ? laws->other : laws->sigma);
    double sum = 0;
    for (size_t bin = 0; bin < VALUE_BINS; bin++) {
        const double w = values->bin_mean[bin];
        if (values->bin_count[bin] == 0) {
            continue;
        }
        const double z = (w - laws->other) / laws->sigma;
        const double other =
            laws->family == FAMILY_POISSON ? w * log_scale - laws->other : -z * z / 2 - log_scale;
        const double ratio = laws->slope * w + laws->offset;
        const double mixed = share == 0   ? 0
                             : ratio > 30 ? ratio + log(share)
                                          : log(1 - share + share * exp(ratio));
        sum += values->bin_count[bin] * (other + mixed);
    }
    return sum;
}

// Zeros and ones have no tail: take most of the rarer value to be planted.
static Guess guess_binary(const Values *values, size_t least_k, size_t most_k)
{
    const double rare = fmin(values->mean, 1 - values->mean);
    const double half_degree = rare * (double)(values->n - 1) / 2;
    const size_t k =
        (size_t)fmin(fmax(round(fmin(half_degree, 12)), (double)least_k), (double)most_k);
    const double present = fmax(0.8 * fmin(1, half_degree / (double)k), 1.2 * rare);
    const double count = values->count * 2 * (double)k / (double)(values->n - 1);
    return (Guess){
        k,
        values_split(values, FAMILY_BERNOULLI, count, values->mean > 0.5 ? 1 - present : present),
        0};
}

Guess values_guess(const Values *values, Family family, size_t least_k, size_t most_k)
{
    if (family == FAMILY_BERNOULLI) {
        return guess_binary(values, least_k, most_k);
    }
    const double spread = sqrt(values->variance);
    Guess best = {least_k, likelihood_make(family, values->mean + spread, values->mean, spread), 0};
    const double plain = mixture_log_likelihood(values, &best.likelihood, 0);
    double best_fit = -INFINITY;
    for (size_t k = least_k; k <= most_k; k += 1 + k / 8) {
        const double share = 2 * (double)k / (double)(values->n - 1);
        // A band weaker than this could not be recovered, and none can hold more than the variance.
        const double weakest = spread * sqrt(log((double)values->n) / (double)k) * (1 - share);
        const double strongest = spread * sqrt((1 - share) / share);
        for (int step = -24; step <= 24; step++) {
            const double gap = weakest * pow(strongest / weakest, (abs(step) - 1) / 23.0);
            const double planted = values->mean + (step > 0 ? gap : -gap);
            if (step == 0 || planted < values->least - spread / 100) {
                continue;
            }
            const Likelihood laws = values_split(values, family, share * values->count, planted);
            // Light planted edges are rare in practice, so they need some evidence.
            const double fit = mixture_log_likelihood(values, &laws, share) - (step < 0 ? 3 : 0);
            if (fit > best_fit) {
                best_fit = fit;
                best = (Guess){k, laws, fit - plain};
            }
        }
    }
    return best;
}

static double cumulative(const Likelihood *laws, double mean, double w)
{
    return laws->family == FAMILY_POISSON ? gsl_cdf_gamma_Q(mean, floor(w) + 1, 1)
                                          : gsl_cdf_gaussian_P(w - mean, laws->sigma);
}

bool values_fit_guess(const Values *values, const Guess *guess)
{
    const Likelihood *laws = &guess->likelihood;
    const double share = 2 * (double)guess->k / (double)(values->n - 1);
    double below = 0;
    double distance = 0; // Kolmogorov's
    for (size_t bin = 0; laws->family != FAMILY_BERNOULLI && bin + 1 < VALUE_BINS; bin++) {
        const double edge =
            values->least + (values->most - values->least) * (double)(bin + 1) / (VALUE_BINS - 1);
        const double w = values->whole ? ceil(edge) - 0.5 : edge;
        below += values->bin_count[bin] / values->count;
        distance = fmax(distance, fabs(below - share * cumulative(laws, laws->planted, w) -
                                       (1 - share) * cumulative(laws, laws->other, w)));
    }
    return distance < 0.04 + 1 / sqrt(values->count);
}
