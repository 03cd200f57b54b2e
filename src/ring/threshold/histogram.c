#include "ring/threshold/histogram.h"

#include <gsl/gsl_cdf.h>
#include <limits.h>

#include "graph/weight_summary.h"

// Curves stop below this many pairs in a bin, or their tails would squash a logarithmic axis.
static const double FEWEST_DRAWN = 0.3;

// The stored entries of a row that lie above the diagonal.
static Row upper_row(const Weights *weights, Vertex u)
{
    const Row row = weights_row(weights, u);
    size_t skip = row.columns ? 0 : u + 1;
    while (row.columns && skip < row.count && row.columns[skip] < u) {
        skip++;
    }
    return (Row){row.count - skip, NULL, row.values + skip};
}

static void add(Histogram *histogram, double weight, double count)
{
    const size_t bin = (size_t)(long)((weight - histogram->left) / histogram->width);
    histogram->counts[bin < histogram->bins ? bin : histogram->bins - 1] += count;
}

void histogram_count(Histogram *histogram, const Problem *problem, Progress *progress)
{
    const Weights *weights = problem->scoring.weights;
    const Family family = problem->scoring.likelihood.family;
    const double n = (double)problem->n;
    const WeightSummary summary = weights_summarise(weights);
    const double stored = (double)weights_entries(weights);
    *histogram = (Histogram){
        .low = summary.least,
        .high = summary.most,
        .unstored_zeros = weights->dense ? 0
                                         : round((n * (n - 1) - stored) / 2 *
                                                 (1 - weights_hidden_share(weights))),
    };
    const double range = histogram->high - histogram->low;
    histogram->whole_numbers = family == FAMILY_POISSON || family == FAMILY_BERNOULLI;
    if (histogram->whole_numbers || range == 0) {
        histogram->width = ceil((range + 1) / HISTOGRAM_BINS);
        histogram->left = histogram->low - 0.5;
        histogram->bins = (size_t)fmin(ceil((range + 1) / histogram->width), HISTOGRAM_BINS);
    } else {
        histogram->width = range / HISTOGRAM_BINS;
        histogram->left = histogram->low;
        histogram->bins = HISTOGRAM_BINS;
    }
    if (histogram->unstored_zeros > 0) {
        add(histogram, 0, histogram->unstored_zeros);
    }
    for (Vertex u = 0; u < n && progress_report(progress, "counting the weights", u, n); u++) {
        const Row row = upper_row(weights, u);
        for (size_t i = 0; i < row.count; i++) {
            if (!isnan(row.values[i])) {
                add(histogram, row.values[i], 1);
            }
        }
    }
    for (size_t bin = 0; bin < histogram->bins; bin++) {
        histogram->pairs += histogram->counts[bin];
    }
    const double edges = (double)band_edge_count(&problem->scoring.band, problem->n);
    histogram->planted_pairs = edges * histogram->pairs / (n * (n - 1) / 2);
}

double law_chance_above(const Likelihood *law, double mean, double level)
{
    if (law->family == FAMILY_GAUSSIAN) {
        return gsl_cdf_ugaussian_Q((level - mean) / law->sigma);
    }
    if (level < 0) {
        return 1;
    }
    if (law->family == FAMILY_BERNOULLI) {
        return level < 1 ? mean : 0;
    }
    return mean > 0 && level < UINT_MAX ? gsl_cdf_poisson_Q((unsigned)level, mean) : 0;
}

static float bin_centre(const Histogram *histogram, size_t bin)
{
    return (float)(histogram->left + ((double)bin + 0.5) * histogram->width);
}

static Series law_curve(const Histogram *histogram, const Likelihood *law, double mean,
                        double pairs, Series series)
{
    for (size_t bin = 0; bin < histogram->bins; bin++) {
        const double left = histogram->left + (double)bin * histogram->width;
        const double count = pairs * (law_chance_above(law, mean, left) -
                                      law_chance_above(law, mean, left + histogram->width));
        if (count >= FEWEST_DRAWN) {
            series.points[series.count++] = (PlotPoint){bin_centre(histogram, bin), (float)count};
        }
    }
    return series;
}

Plot histogram_plot(Histogram *histogram, const Likelihood *law)
{
    Plot plot = {.title = "The level across the weights",
                 .x_label = "weight",
                 .y_label = "pairs",
                 .log_y = true,
                 .series_count = 1,
                 .series = {{"observed", SERIES_BARS, histogram->bins, histogram->bars}}};
    for (size_t bin = 0; bin < histogram->bins; bin++) {
        histogram->bars[bin] =
            (PlotPoint){bin_centre(histogram, bin), (float)histogram->counts[bin]};
    }
    if (law->family != FAMILY_EMPIRICAL) {
        const double others = histogram->pairs - histogram->planted_pairs;
        plot.series[plot.series_count++] =
            law_curve(histogram, law, law->planted, histogram->planted_pairs,
                      (Series){"P: planted", SERIES_LINE, 0, histogram->planted});
        plot.series[plot.series_count++] =
            law_curve(histogram, law, law->other, others,
                      (Series){"Q: noise", SERIES_LINE, 0, histogram->other});
    }
    return plot;
}
