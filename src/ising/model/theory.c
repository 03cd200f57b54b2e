#include "ising/model/theory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_randist.h>
#include <math.h>

#include "ising/model/model.h"

enum { DEGREE_POINTS = 256, SETTLING_ROUNDS = 200 };

// The law of a vertex's neighbours on its own side less those across.
typedef struct Lead {
    size_t count;
    double first, stride;
    double chance[2 * DEGREE_POINTS];
} Lead;

typedef struct Degree {
    unsigned pairs;
    double p;
    unsigned low, high; // the degrees that are not vanishingly rare
} Degree;

static double repulsion(const Sibm *model)
{
    return model->alpha * sibm_scale(model->n);
}

// With an even m, ties fall at random, and the last sample adds nothing.
static double majority(const Sibm *model)
{
    return floor(((double)model->m + 1) / 2);
}

static double exponent(const Sibm *model)
{
    const double a = model->a;
    const double b = model->b;
    if (a <= b) {
        return 1;
    }
    const double beta = fmin(model->beta, log(a / b) / 4);
    return ((b > 0 ? b * exp(2 * beta) : 0) + a * exp(-2 * beta) - a - b) / 2 + 1;
}

SibmTheory sibm_theory(const Sibm *model)
{
    const double a = model->a;
    const double b = model->b;
    const double log_n = log((double)model->n);
    SibmTheory theory = {
        .graph_margin = (sqrt(a) - sqrt(b)) / M_SQRT2,
        .phase_margin = b * model->beta > 0 ? model->alpha / (b * model->beta) : INFINITY,
        .beta_star = NAN,
        .m_star = NAN,
        .g = exponent(model),
        .order_margin = tanh(model->beta + repulsion(model)) * (a - b) * log_n / 2,
        .escape_margin = (a + b) * model->beta > 0 ? 2 * model->alpha / ((a + b) * model->beta) //
                                                   : INFINITY,
    };
    if (theory.graph_margin >= 1) {
        // The smaller root of g, in the form that also holds at b = 0.
        const double root = sqrt(fmax(0, gsl_pow_2(a + b - 2) - 4 * a * b));
        theory.beta_star = log(2 * a / (a + b - 2 + root)) / 2;
        theory.m_star = 2 * floor(theory.beta_star / model->beta) + 1;
        theory.sample_margin = majority(model) * model->beta / theory.beta_star;
    }
    return theory;
}

static Degree degree_make(size_t pairs, double rate, size_t n)
{
    const double p = fmin(1, fmax(0, rate * sibm_scale(n)));
    const double mean = (double)pairs * p;
    const double reach = 9 * sqrt(mean * (1 - p)) + 10;
    return (Degree){(unsigned)pairs, p, (unsigned)fmax(0, mean - reach),
                    (unsigned)fmin((double)pairs, mean + reach)};
}

// The chances of every stride-th degree, scaled to sum to 1. Returns how many there are.
static size_t degree_law(Degree degree, unsigned stride, double law[DEGREE_POINTS])
{
    const size_t count = (degree.high - degree.low) / stride + 1;
    double total = 0;
    for (unsigned i = 0; i < count; i++) {
        law[i] = gsl_ran_binomial_pdf(degree.low + i * stride, degree.p, degree.pairs);
        total += law[i];
    }
    for (size_t i = 0; i < count; i++) {
        // Nothing is met only when the stride steps over a law that is nearly certain.
        law[i] = total > 0 ? law[i] / total : 1 / (double)count;
    }
    return count;
}

static Lead lead_make(const Sibm *model)
{
    const size_t side = GSL_MAX(model->n / 2, 1);
    const Degree own = degree_make(side - 1, model->a, model->n);
    const Degree across = degree_make(side, model->b, model->n);
    const unsigned stride =
        GSL_MAX(own.high - own.low, across.high - across.low) / DEGREE_POINTS + 1;
    double own_law[DEGREE_POINTS];
    double across_law[DEGREE_POINTS];
    const size_t own_count = degree_law(own, stride, own_law);
    const size_t across_count = degree_law(across, stride, across_law);
    Lead lead = {
        .count = own_count + across_count - 1,
        .first = (double)own.low - across.low - (double)(stride * (across_count - 1)),
        .stride = stride,
    };
    for (size_t i = 0; i < own_count; i++) {
        for (size_t j = 0; j < across_count; j++) {
            lead.chance[i + across_count - 1 - j] += own_law[i] * across_law[j];
        }
    }
    return lead;
}

// The share of vertices that are wrong in at least `votes` of 2 votes - 1 samples, when each
// neighbour has mean spin `overlap` towards its own side.
static double wrong_share(const Sibm *model, const Lead *lead, double overlap, double votes)
{
    const double c = repulsion(model);
    const double coupling = model->beta + c;
    const double pull = overlap < 1 ? atanh(overlap * tanh(coupling)) : coupling;
    double share = 0;
    for (size_t i = 0; i < lead->count; i++) {
        const double field = pull * (lead->first + (double)i * lead->stride) + c * overlap;
        const double wrong = 1 / (1 + exp(2 * field));
        share += lead->chance[i] * (votes > 1 ? gsl_cdf_beta_P(wrong, votes, votes) : wrong);
    }
    return fmin(share, 0.5);
}

SibmForecast sibm_forecast(const Sibm *model)
{
    const Lead lead = lead_make(model);
    const double n = (double)model->n;
    const double alone = wrong_share(model, &lead, 1, 1);
    // The cavity equation of belief propagation, solved by iteration from the truth.
    double sample = alone;
    double before = 0;
    for (int round = 0; round < SETTLING_ROUNDS && sample - before > 1e-7 * sample; round++) {
        before = sample;
        sample = wrong_share(model, &lead, 1 - 2 * sample, 1);
    }
    const double vote = wrong_share(model, &lead, 1 - 2 * sample, majority(model));
    return (SibmForecast){
        .flips = n * alone,
        .distance = n * sample,
        .sample_chance = exp(n * log1p(-sample)),
        .misplaced = n * vote,
        .exact_chance = exp(n * log1p(-vote)),
    };
}

double sibm_critical_a(double b)
{
    return gsl_pow_2(sqrt(b) + M_SQRT2);
}
