#include "graph/likelihood.h"

// Stands in for a probability or a mean of zero.
static const double least = 1e-12;

static double log_ratio(double above, double below)
{
    return log(fmax(above, least) / fmax(below, least));
}

Likelihood likelihood_make(Family family, double planted, double other, double sigma)
{
    Likelihood made = {.family = family, .planted = planted, .other = other, .sigma = sigma};
    switch (family) {
    case FAMILY_GAUSSIAN:
    case FAMILY_EMPIRICAL:
        made.slope = sigma > 0 ? (planted - other) / sigma / sigma : 0;
        made.offset = -made.slope * (planted + other) / 2;
        break;
    case FAMILY_POISSON:
        made.slope = log_ratio(planted, other);
        made.offset = other - planted;
        break;
    case FAMILY_BERNOULLI:
        made.offset = log_ratio(1 - planted, 1 - other);
        made.slope = log_ratio(planted, other) - made.offset;
        break;
    }
    return made;
}

double likelihood_variance(const Likelihood *likelihood, double mean)
{
    return likelihood->family == FAMILY_POISSON     ? mean
           : likelihood->family == FAMILY_BERNOULLI ? mean * (1 - mean)
                                                    : likelihood->sigma * likelihood->sigma;
}
