#include "study/options/models.h"

#include <inttypes.h>
#include <string.h>

#include "ising/model/model.h"
#include "ring/algorithms.h"
#include "study/options/options.h"

static double given_or(const Settings *settings, OptionId id, double fallback)
{
    return settings->given[id] ? settings_number(settings, id) : fallback;
}

ProblemKind settings_problem(const Settings *settings)
{
    if (*settings->samples) {
        return PROBLEM_VOTES;
    }
    if (settings->model == MODEL_SIBM) {
        return *settings->file ? PROBLEM_GRAPH : PROBLEM_SIBM;
    }
    return PROBLEM_RING;
}

bool settings_state_likelihood(const Settings *settings)
{
    const bool *given = settings->given;
    return given[OPTION_MU] || given[OPTION_SNR] || (given[OPTION_P] && given[OPTION_Q]) ||
           (given[OPTION_EPS] && given[OPTION_K]);
}

bool settings_has_parameter(const Settings *settings, OptionId id)
{
    const ProblemKind kind = settings_problem(settings);
    if (options[id].group != GROUP_MODEL || id == OPTION_MODEL) {
        return false;
    }
    if (id == OPTION_SEED || kind == PROBLEM_VOTES) {
        return id == OPTION_SEED;
    }
    if (id == OPTION_BETA) {
        const Algorithm *named = algorithm_find(ring_algorithms, settings->algo);
        return kind != PROBLEM_RING || (named && named->takes_beta);
    }
    if (*settings->file && (id == OPTION_N || id == OPTION_MISSING)) {
        return false;
    }
    return id == OPTION_K || id == OPTION_SHAPE ? kind == PROBLEM_RING
                                                : options[id].models & IN_MODEL(settings->model);
}

bool settings_check_parameters(const Settings *settings, Error *error)
{
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &options[id];
        if (!settings->given[id] || !option->models || settings_has_parameter(settings, id)) {
            continue;
        }
        if (settings->model == MODEL_NONE || (option->models & IN_MODEL(settings->model))) {
            const bool needs_model = !*settings->samples && id != OPTION_N && id != OPTION_MISSING;
            return error_set(error, "%s%s %s", option_dashes(option), option->name,
                             !needs_model               ? "does not apply to this file"
                             : id == OPTION_COMMUNITIES ? "needs --model sibm"
                                                        : "needs a --model");
        }
        return error_set(error, "%s%s is no parameter of the %s model", option_dashes(option),
                         option->name, options[OPTION_MODEL].choices[settings->model]);
    }
    if (settings->n > LIMIT_VERTICES) {
        return error_set(error,
                         "n = %" PRIu64 " is past the limit of %d vertices (%d in a dense matrix)",
                         settings->n, LIMIT_VERTICES, LIMIT_DENSE_VERTICES);
    }
    return true;
}

static Likelihood stated_likelihood(const Settings *settings, size_t n, size_t k)
{
    switch (settings->model) {
    case MODEL_POISSON:
        return likelihood_make(FAMILY_POISSON, settings_number(settings, OPTION_MU),
                               settings_number(settings, OPTION_NU), 1);
    case MODEL_BERNOULLI:
        return likelihood_make(FAMILY_BERNOULLI, settings->p, settings->q, 1);
    case MODEL_SMALLWORLD:
        return ring_small_world(n, k, settings->eps);
    default: {
        const double gap = sqrt(2 * settings->snr * log((double)n));
        return likelihood_make(FAMILY_GAUSSIAN, given_or(settings, OPTION_MU, settings->nu + gap),
                               settings->nu, 1);
    }
    }
}

// Fills in the model whether or not it is a valid one.
static RingModel stated_ring(const Settings *settings, size_t n)
{
    n = n ? n : (size_t)settings_number(settings, OPTION_N);
    const size_t k =
        (size_t)(settings->given[OPTION_K] || n >= 2 * settings->k + 2 ? settings->k : 1);
    return (RingModel){
        .n = n,
        .k = k,
        .shape = settings->shape,
        .likelihood = stated_likelihood(settings, n, k),
        .missing = settings->missing,
        .eps = settings->model == MODEL_SMALLWORLD ? settings->eps : NAN,
    };
}

bool settings_ring_model(const Settings *settings, size_t n, RingModel *model, Error *error)
{
    if (settings->model == MODEL_NONE || settings->model == MODEL_SIBM) {
        return error_set(error,
                         "give a ring with --model gaussian, poisson, bernoulli or smallworld");
    }
    if (!settings_check_parameters(settings, error)) {
        return false;
    }
    *model = stated_ring(settings, n);
    if (model->n < 2 * model->k + 2) {
        return error_set(error, "k = %zu is too large for n = %zu: a ring needs n >= 2k + 2",
                         model->k, model->n);
    }
    const Likelihood *laws = &model->likelihood;
    if (laws->family == FAMILY_POISSON && (laws->planted < 0 || laws->other < 0)) {
        return error_set(error, "the means of the poisson model cannot be negative");
    }
    return true;
}

static Sibm stated_sibm(const Settings *settings)
{
    Sibm model = {
        .n = (size_t)settings_number(settings, OPTION_N),
        .a = settings->a,
        .b = settings->b,
        .beta = settings_number(settings, OPTION_BETA),
        .m = (size_t)settings->m,
    };
    model.alpha = given_or(settings, OPTION_ALPHA, sibm_default_alpha(&model));
    return model;
}

size_t settings_communities(const Settings *settings)
{
    const bool automatic = settings->given[OPTION_COMMUNITIES] && settings->communities == 0;
    return automatic ? COMMUNITIES_AUTO : (size_t)settings->communities;
}

size_t settings_drawn_groups(const Settings *settings)
{
    return settings_communities(settings) == COMMUNITIES_AUTO ? 2 : (size_t)settings->communities;
}

bool settings_sibm(const Settings *settings, Sibm *model, Error *error)
{
    *model = stated_sibm(settings);
    if (!settings_check_parameters(settings, error)) {
        return false;
    }
    return model->n % 2 == 0 || settings_drawn_groups(settings) ||
           error_set(error, "the block model needs an even n, for two equal sides, not %zu",
                     model->n);
}

double settings_parameter(const Settings *settings, OptionId id)
{
    if (id == OPTION_SHAPE) {
        return settings->shape;
    }
    if (settings->given[id]) {
        return settings_number(settings, id);
    }
    if (settings->model == MODEL_SIBM) {
        return id == OPTION_ALPHA ? stated_sibm(settings).alpha : settings_number(settings, id);
    }
    const RingModel model = stated_ring(settings, 0);
    const double gap = model.likelihood.planted - model.likelihood.other;
    switch (id) {
    case OPTION_K:
        return (double)model.k;
    case OPTION_MU:
    case OPTION_P:
        return model.likelihood.planted;
    case OPTION_NU:
    case OPTION_Q:
        return model.likelihood.other;
    case OPTION_SNR:
        return gap * gap / (2 * log((double)model.n));
    default:
        return settings_number(settings, id);
    }
}
