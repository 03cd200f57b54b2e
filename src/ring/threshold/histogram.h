// The histogram of all observed weights, beside the counts that P and Q predict.
#pragma once

#include "ring/common/evidence.h"
#include "step/plot.h"

enum { HISTOGRAM_BINS = 60 };

typedef struct Histogram {
    double low, high; // the least and the greatest weight
    double left, width;
    size_t bins;
    bool whole_numbers; // the law gives nothing else
    double counts[HISTOGRAM_BINS];
    double pairs;          // observed
    double unstored_zeros; // of those, the ones that a sparse matrix leaves out
    double planted_pairs;  // how many the model says are planted
    PlotPoint bars[HISTOGRAM_BINS], planted[HISTOGRAM_BINS], other[HISTOGRAM_BINS];
} Histogram;

void histogram_count(Histogram *histogram, const Problem *problem, Progress *progress);

// The plot points into the histogram. It has no marker yet.
Plot histogram_plot(Histogram *histogram, const Likelihood *law);

// The chance that a weight exceeds `level` when the law's mean is `mean`. Not for empirical data.
double law_chance_above(const Likelihood *law, double mean, double level);
