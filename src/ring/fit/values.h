// The weights of all pairs as one sample, with no regard to which pair has which.
#pragma once

#include "graph/likelihood.h"
#include "graph/weights.h"

enum { VALUE_BINS = 512 };

typedef struct Values {
    size_t n;
    double count; // of observed pairs, zeros included
    double mean, variance;
    double least, most;
    bool whole; // all are whole numbers

    double row_squares; // the variance of the rows' means, times the cells in a row

    double bin_count[VALUE_BINS];
    double bin_mean[VALUE_BINS];
} Values;

void values_measure(Values *values, const Weights *weights);

// The narrowest family that could have given these values.
Family values_family(const Values *values);

// The Chernoff rate: that N pairs taken at random have this mean has a chance below exp(-N rate).
double values_rate(const Values *values, double mean);

// The laws under which `count` pairs have mean `planted`, and the other pairs make up the rest.
Likelihood values_split(const Values *values, Family family, double count, double planted);

typedef struct Guess {
    size_t k;
    Likelihood likelihood;
    double support; // in nats, over having no band; 0 for zeros and ones, which cannot tell
} Guess;

// The band, with k from `least_k` to `most_k`, that best explains the tail of the values.
Guess values_guess(const Values *values, Family family, size_t least_k, size_t most_k);

// Whether the rows' means differ no more than they would in independent noise.
bool values_rows_are_alike(const Values *values);

// Whether the values are spread much as the guess would spread them.
bool values_fit_guess(const Values *values, const Guess *guess);
