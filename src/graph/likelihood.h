// The laws P and Q of planted and other pairs, and their log-likelihood ratio L.
#pragma once

#include <math.h>

typedef enum Family {
    FAMILY_GAUSSIAN,
    FAMILY_POISSON,
    FAMILY_BERNOULLI,
    FAMILY_EMPIRICAL, // real data with a score but no law
} Family;

// In every family L(w) = slope * w + offset, and both are finite.
typedef struct Likelihood {
    Family family;
    double planted; // the mean of P: mu or p
    double other;   // the mean of Q: nu or q
    double sigma;   // Gaussian and empirical: the spread of the noise
    double slope, offset;
} Likelihood;

// Impossible weights (p = 1, q = 0) get a large finite L that keeps the ranking.
Likelihood likelihood_make(Family family, double planted, double other, double sigma);

// Of a weight from the family with this mean.
double likelihood_variance(const Likelihood *likelihood, double mean);

// An unobserved pair has L = 0.
static inline double likelihood_of(const Likelihood *likelihood, float weight)
{
    return isnan(weight) ? 0 : likelihood->slope * weight + likelihood->offset;
}
