#include "study/theory/theory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_randist.h>

#include "ising/model/model.h"
#include "ising/model/theory.h"
#include "ring/model/theory.h"
#include "study/options/models.h"

enum { MOST_BISECTIONS = 160 };

static bool check_two_groups(const Sibm *model, size_t communities, Error *error)
{
    const double q = (double)communities;
    const double gap = model->a - model->b;
    return communities == 0 || communities == 2 || communities == COMMUNITIES_AUTO ||
           error_set(
               error,
               "the paper's thresholds are for two sides. Q equal groups can be recovered exactly "
               "if (sqrt a - sqrt b) / sqrt Q passes 1 (here %.2f), and found better than by "
               "chance if "
               "(a - b)^2 ln n / (Q (a + (Q - 1) b)) does (here %.2f)",
               (sqrt(model->a) - sqrt(model->b)) / sqrt(q),
               gap * gap * log((double)model->n) / (q * fmax(model->a + (q - 1) * model->b, 1e-9)));
}

bool theory_stated_model(const Settings *settings, TheoryModel *model, Error *error)
{
    *model = (TheoryModel){.communities = settings->model == MODEL_SIBM};
    return model->communities ? settings_sibm(settings, &model->sibm, error) &&
                                    sibm_check(&model->sibm, settings_drawn_groups(settings), error)
                              : settings_ring_model(settings, 0, &model->ring, error);
}

bool theory_from_settings(const Settings *settings, TheoryModel *model, Error *error)
{
    return theory_stated_model(settings, model, error) &&
           check_two_groups(&model->sibm, settings_communities(settings), error);
}

bool theory_from_instance(const Instance *instance, TheoryModel *model, Error *error)
{
    const Problem *problem = &instance->problem;
    *model = (TheoryModel){!instance_hides_order(instance), !instance->drawn, instance->ring,
                           problem->sibm};
    if (instance->kind->no_theory) {
        return error_set(error, "%s", instance->kind->no_theory);
    }
    if (!instance->drawn && problem->communities && problem->communities != 2) {
        return error_set(error, "the paper's thresholds are for two sides: leave out "
                                "--communities to see them for this graph");
    }
    if (instance->drawn && !check_two_groups(&model->sibm, problem->communities, error)) {
        return false;
    }
    if (!model->communities && model->ring.likelihood.family == FAMILY_EMPIRICAL) {
        return error_set(error,
                         "the paper's thresholds do not apply to these weights: they need a sharp "
                         "band of Gaussian, Poisson or Bernoulli weights, which --model can state");
    }
    if (problem->n < 4) {
        return error_set(error, "the thresholds need at least 4 vertices");
    }
    return true;
}

static double ring_margin(const RingModel *ring, Goal goal)
{
    const RingTheory theory = ring_theory(ring);
    switch (goal) {
    case GOAL_ALMOST_EXACT:
        return theory.almost_exact_margin;
    case GOAL_EXACT:
        return theory.exact_margin;
    case GOAL_LP:
        return theory.lp_margin;
    case GOAL_GREEDY:
        return theory.greedy_margin;
    case GOAL_THRESHOLD:
        return theory.threshold_margin;
    case GOAL_NEIGHBOURS:
        return theory.neighbours_margin;
    case GOAL_SPECTRAL:
        return ring_spectral_margin(ring);
    default:
        return NAN;
    }
}

static double sibm_margin(const Sibm *sibm, Goal goal)
{
    const SibmTheory theory = sibm_theory(sibm);
    switch (goal) {
    case GOAL_GRAPH:
        return theory.graph_margin;
    case GOAL_PHASE:
        return theory.phase_margin;
    case GOAL_SAMPLES:
        return theory.sample_margin;
    case GOAL_ONE_SAMPLE:
        return isnan(theory.beta_star) ? 0 : sibm->beta / theory.beta_star;
    default:
        return NAN;
    }
}

double theory_margin(const TheoryModel *model, Goal goal)
{
    return model->communities ? sibm_margin(&model->sibm, goal) : ring_margin(&model->ring, goal);
}

// A margin that is 1 but for rounding, as at --snr 1, is on the threshold and not past it.
static bool meets(const TheoryModel *model, Goal goal)
{
    return theory_margin(model, goal) > 1 + 1e-12;
}

Regime theory_regime(const TheoryModel *model)
{
    if (model->communities) {
        return isnan(sibm_theory(&model->sibm).beta_star) ? REGIME_GRAPH_LIMIT
               : !meets(model, GOAL_PHASE)                ? REGIME_WRONG_PHASE
               : !meets(model, GOAL_SAMPLES)              ? REGIME_TOO_FEW_SAMPLES
                                                          : REGIME_ENOUGH_SAMPLES;
    }
    return meets(model, GOAL_LP)             ? REGIME_EXACT_BY_LP
           : meets(model, GOAL_EXACT)        ? REGIME_EXACT
           : meets(model, GOAL_ALMOST_EXACT) ? REGIME_ALMOST_EXACT
                                             : REGIME_HOPELESS;
}

double theory_exact_chance(const TheoryModel *model)
{
    if (!model->communities) {
        return ring_exact_chance(&model->ring);
    }
    return meets(model, GOAL_PHASE) ? sibm_forecast(&model->sibm).exact_chance : NAN;
}

// That every vertex has more neighbours on its own side, with a tie as half.
static double graph_chance(const Sibm *sibm)
{
    const unsigned side = (unsigned)(sibm->n / 2);
    const double p = fmin(1, sibm->a * sibm_scale(sibm->n)),
                 q = fmin(1, sibm->b * sibm_scale(sibm->n));
    const double mean = q * side, reach = 12 * sqrt(mean) + 40;
    double wrong = 0;
    for (unsigned across = (unsigned)fmax(0, mean - reach); across < side && across < mean + reach;
         across++) {
        wrong +=
            gsl_ran_binomial_pdf(across, q, side) * (gsl_cdf_binomial_P(across, p, side - 1) -
                                                     gsl_ran_binomial_pdf(across, p, side - 1) / 2);
    }
    return sibm->a > sibm->b ? exp(-(double)sibm->n * wrong) : NAN;
}

double theory_chance(const TheoryModel *model, Goal goal)
{
    if (isnan(theory_margin(model, goal))) {
        return NAN;
    }
    switch (goal) {
    case GOAL_EXACT:
    case GOAL_SAMPLES:
        return theory_exact_chance(model);
    case GOAL_GREEDY:
        return ring_greedy_chance(&model->ring);
    case GOAL_GRAPH:
        return graph_chance(&model->sibm);
    case GOAL_ONE_SAMPLE:
        return meets(model, GOAL_PHASE) ? sibm_forecast(&model->sibm).sample_chance : NAN;
    default:
        return NAN;
    }
}

// Grows in jumps, so that a picture keeps its axis while the value moves along it.
static double reach_past(double value, double least)
{
    return 1.05 * value > least ? least * exp2(ceil(log2(1.05 * value / least))) : least;
}

static SignalParameter ring_signal(const RingModel *ring)
{
    const Likelihood *laws = &ring->likelihood;
    const double n = (double)ring->n;
    if (!isnan(ring->eps)) {
        const double low = pow(10, floor(log10(fmin(ring->eps > 0 ? ring->eps : 1, 0.3 / n))));
        return (SignalParameter){"eps", ring->eps, 1, 0, low, 1, true};
    }
    if (laws->family == FAMILY_GAUSSIAN) {
        const double s = ring_theory(ring).snr;
        return (SignalParameter){"s", s, 0, INFINITY, 0, reach_past(s, 2.5), false};
    }
    const char *name = laws->family == FAMILY_POISSON ? "mu" : "p";
    if (laws->planted < laws->other || (laws->family == FAMILY_BERNOULLI && laws->other == 1)) {
        return (SignalParameter){name, laws->planted, laws->other, 0, 0, laws->other, false};
    }
    if (laws->family == FAMILY_BERNOULLI) {
        return (SignalParameter){name, laws->planted, laws->other, 1, laws->other, 1, false};
    }
    const double past_lp = gsl_pow_2(sqrt(laws->other) + sqrt(1.3 * log(n))) - laws->other;
    const double high = laws->other + reach_past(laws->planted - laws->other, past_lp);
    return (SignalParameter){name, laws->planted, laws->other, INFINITY, laws->other, high, false};
}

SignalParameter theory_signal(const TheoryModel *model)
{
    if (!model->communities) {
        return ring_signal(&model->ring);
    }
    const double beta = model->sibm.beta;
    const double beta_star = sibm_theory(&model->sibm).beta_star;
    const double high = reach_past(beta, isnan(beta_star) ? 0.25 : 1.6 * beta_star);
    return (SignalParameter){"beta", beta, 0, INFINITY, 0, high, false};
}

TheoryModel theory_with_signal(const TheoryModel *model, double value)
{
    TheoryModel turned = *model;
    RingModel *ring = &turned.ring;
    const Likelihood laws = ring->likelihood;
    if (model->communities) {
        turned.sibm.beta = value;
        if (model->sibm.alpha == sibm_default_alpha(&model->sibm)) {
            turned.sibm.alpha = sibm_default_alpha(&turned.sibm);
        }
    } else if (!isnan(ring->eps)) {
        ring->eps = value;
        ring->likelihood = ring_small_world(ring->n, ring->k, value);
    } else if (laws.family != FAMILY_GAUSSIAN) {
        ring->likelihood = likelihood_make(laws.family, value, laws.other, laws.sigma);
    } else {
        const double mean = laws.other + laws.sigma * sqrt(2 * value * log((double)ring->n));
        ring->likelihood = likelihood_make(FAMILY_GAUSSIAN, mean, laws.other, laws.sigma);
    }
    return turned;
}

static bool meets_at(const TheoryModel *model, Goal goal, double value)
{
    const TheoryModel turned = theory_with_signal(model, value);
    return theory_margin(&turned, goal) > 1;
}

double theory_crossing(const TheoryModel *model, Goal goal)
{
    const SignalParameter parameter = theory_signal(model);
    double weak = parameter.weakest;
    double strong = parameter.strongest;
    if (isinf(strong)) {
        strong = parameter.high;
        while (strong < 1e40 && !meets_at(model, goal, strong)) {
            strong *= 16;
        }
    }
    if (meets_at(model, goal, weak) || !meets_at(model, goal, strong)) {
        return NAN;
    }
    for (int i = 0; i < MOST_BISECTIONS && fabs(strong - weak) > 1e-9 * strong; i++) {
        const double middle = (weak + strong) / 2;
        *(meets_at(model, goal, middle) ? &strong : &weak) = middle;
    }
    return weak == parameter.weakest ? weak : strong;
}
