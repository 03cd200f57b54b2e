#include "ring/structure/outliers.h"

#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_sort_float.h>
#include <gsl/gsl_statistics_float.h>
#include <math.h>

// The bound on the chance that any outlier is named where there is none.
static const double FALSE_OUTLIER_BOUND = 0.02;

// The median absolute deviation of a Gaussian, in standard deviations.
static const double GAUSSIAN_MAD = 0.6745;

RobustMoments robust_moments(float *values, size_t count)
{
    const float centre = (float)gsl_stats_float_median(values, 1, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = fabsf(values[i] - centre);
    }
    return (RobustMoments){centre, gsl_stats_float_median(values, 1, count) / GAUSSIAN_MAD};
}

// Student's law, as real data has heavier tails than a Gaussian.
float outlier_doubt(double shortfall)
{
    static const double FREEDOM = 20;
    return shortfall > 0 ? (float)((FREEDOM + 1) / 2 * log1p(shortfall * shortfall / FREEDOM)) : 0;
}

float outliers_least_doubt(float *doubts, size_t count, size_t population)
{
    gsl_sort_float(doubts, 1, count);
    double sum = 0, best = -log(FALSE_OUTLIER_BOUND);
    float least = INFINITY;
    for (size_t named = 1; named <= count && 2 * named <= population && doubts[count - named] > 0;
         named++) {
        sum += doubts[count - named];
        const double gain = sum - gsl_sf_lnchoose((unsigned)population, (unsigned)named);
        if (gain > best) {
            best = gain;
            least = doubts[count - named];
        }
    }
    return least;
}
