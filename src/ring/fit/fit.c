#include "ring/fit/fit.h"

#include "ring/fit/flat.h"
#include "ring/fit/shared_score.h"
#include "ring/grow/grow.h"

static const char *const family_names[] = {"gaussian", "poisson", "bernoulli", "empirical"};

static void warn(Fit *fit, const char *format, ...) PRINTF_LIKE(2, 3);

static void warn(Fit *fit, const char *format, ...)
{
    char *warning = fit->warnings[fit->warning_count++];
    TEXT_FROM_ARGUMENTS(warning, sizeof fit->warnings[0], format);
}

static bool check_family(const Values *values, const FitHints *hints, Error *error)
{
    if (hints->family && *hints->family == FAMILY_BERNOULLI &&
        (values->least < 0 || values->most > 1)) {
        return error_set(error,
                         "this model takes weights of 0 and 1, but the file's run from %g to %g",
                         values->least, values->most);
    }
    if (hints->family && *hints->family == FAMILY_POISSON && values->least < 0) {
        return error_set(error, "the poisson model takes counts, but the file has a weight of %g",
                         values->least);
    }
    return true;
}

static void take_law(Fit *fit, const FlatFit *flat, Pool *pool)
{
    const size_t k = flat->scoring.band.k;
    const Likelihood *laws = &flat->scoring.likelihood;
    const size_t lags = flat->profile.lags < 4 * k + 8 ? flat->profile.lags : 4 * k + 8;
    PlotPoint *points = POOL_ARRAY(pool, 2 * lags, PlotPoint);
    for (size_t lag = 1; points && lag <= lags; lag++) {
        points[lag - 1] = (PlotPoint){
            (float)lag, (float)(flat->profile.sum[lag] / fmax(1, flat->profile.count[lag]))};
        points[lags + lag - 1] =
            (PlotPoint){(float)lag, (float)(lag <= k ? laws->planted : laws->other)};
    }
    fit->profile = profile_plot(points, lags, "mean weight");
    fit->scoring = flat->scoring;
    fit->reach = k;
    fit->law = true;
    answer_set_order(&fit->order, flat->order.order);
}

static bool take_learned(Fit *fit, const Learner *learner, Pool *pool)
{
    const Contender *best = &learner->best;
    Arrangement *model = POOL_ARRAY(pool, 1, Arrangement);
    if (!model || !arrangement_make(model, pool, learner->affinity) ||
        !learning_clone(&fit->learning, pool, &best->learning, model->n)) {
        return error_out_of_memory(learner->error);
    }
    arrangement_copy(model, &best->arrangement);
    answer_set_order(&fit->order, model->order);
    fit->model = model;
    fit->reach = model->reach;
    fit->profile = arrangement_plot(model, pool);
    fit->holes = learner->affinity->holes;

    if (fit->holes > 0) {
        warn(fit,
             "about %zu of the closest pairs are empty, as when the first off-diagonal is zeroed: "
             "they are taken as neighbours",
             fit->holes);
    }
    if (learner->affinity->clipped > 0) {
        warn(fit, "%zu count%s far above all others in their rows, and clipped in the score",
             learner->affinity->clipped, learner->affinity->clipped == 1 ? " is" : "s are");
    }
    fit->balanced = learner->affinity->counts;
    return shared_score_make(&fit->scoring, learner, pool);
}

static bool is_law(const FlatFit *flat)
{
    return flat->evidence > 0 && flat->misfit < FLAT_MISFIT;
}

static bool settle_law(Fit *fit, FlatFit *flat, bool may_search, Pool *pool)
{
    if (!flat->hints->shape && !flat_choose_shape(flat, may_search)) {
        return false;
    }
    take_law(fit, flat, pool);
    fit->searched = may_search;
    return true;
}

static void estimate_along(FlatFit *flat, const Vertex *order)
{
    answer_set_order(&flat->order, order);
    flat_estimate(flat);
}

static bool learn(Fit *fit, const FlatFit *flat, const Answer *flat_order, Pool *pool)
{
    Affinity *affinity = POOL_ARRAY(pool, 1, Affinity);
    Learner learner = {.affinity = affinity,
                       .hints = flat->hints,
                       .flat_order = flat_order,
                       .progress = flat->progress,
                       .error = flat->error};
    const bool ok = pool_ok(pool, flat->error) &&
                    affinity_make(affinity, pool, flat->scoring.weights, flat->error) &&
                    learn_order(&learner) && take_learned(fit, &learner, pool);
    pool_free(&learner.best.pool);
    return ok;
}

// In a small matrix a step fits nearly any profile within the noise, so it must also be the curve
// that the general model prefers along that order.
static bool confirm_step(const FlatFit *flat, bool *is_step)
{
    if (flat->scoring.likelihood.slope < 0) {
        return true;
    }
    Pool scratch = {0};
    Affinity affinity;
    const FitHints hints = {.along = &flat->order, .shape = flat->hints->shape};
    Learner learner = {
        .affinity = &affinity, .hints = &hints, .progress = flat->progress, .error = flat->error};
    const bool ok = affinity_make(&affinity, &scratch, flat->scoring.weights, flat->error) &&
                    learn_order(&learner);
    *is_step = ok && model_is_step(&learner.best.arrangement);
    pool_free(&learner.best.pool);
    pool_free(&scratch);
    return ok;
}

static bool may_be_law(const FlatFit *flat, Guess guess)
{
    return flat->hints->family || ((flat->evidence > 0 || guess.support > CLEAR_SUPPORT) &&
                                   flat->misfit < POSSIBLE_MISFIT);
}

// Where the learned profile is one step, the exact laws take its place.
static bool prefer_law(Fit *fit, FlatFit *flat, Guess guess, bool searched, Pool *pool)
{
    const size_t k = arrangement_step(fit->model).k;
    flat->scoring.band = band_flat(k < LIMIT_K ? k : LIMIT_K, fit->scoring.band.shape);
    estimate_along(flat, fit->order.order);
    bool law = model_is_step(fit->model) && flat->misfit < FLAT_MISFIT &&
               (flat->evidence > 0 || flat->scoring.band.k <= NARROW_K);
    // A faint wide band comes out blurred, and only a search under its own laws can tell.
    if (!law && !searched && guess.support > CLEAR_SUPPORT && flat->misfit < 2 * POSSIBLE_MISFIT &&
        flat->scoring.band.k <= WIDEST_GUESS) {
        if (!flat_solve(flat, guess) || !flat_compare_k(flat)) {
            return false;
        }
        law = is_law(flat);
    } else if (law && flat->evidence > 0 && !flat_compare_k(flat)) {
        return false;
    }
    if (law) {
        *fit = (Fit){.order = fit->order};
    }
    return !law || settle_law(fit, flat, true, pool);
}

// The degrees of a graph vary by about 1 - p of their mean, where p is the chance of its usual
// edge.
static bool has_sure_edges(const Values *values)
{
    return values_family(values) == FAMILY_BERNOULLI && values->row_squares < values->variance / 2;
}

static bool estimate(Fit *fit, FlatFit *flat, Pool *pool)
{
    const FitHints *hints = flat->hints;
    const Guess guess = flat_guess(flat);
    const bool has_laws = hints->family || (values_fit_guess(flat->values, &guess) &&
                                            values_rows_are_alike(flat->values));
    const Answer *given = hints->along ? hints->along : hints->order ? hints->order : hints->start;
    if (has_laws && given) {
        estimate_along(flat, given->order);
        if (hints->along ? hints->family || is_law(flat)
                         : flat->evidence > 0 && flat->misfit < CLEAN_MISFIT) {
            return settle_law(fit, flat, false, pool);
        }
    }
    const bool flat_first = has_laws && !hints->along &&
                            (hints->family ||
                             (guess.k <= NARROW_K &&
                              (flat->values->n <= FEW_SEARCHES || flat->scoring.weights->dense)) ||
                             guess.likelihood.slope < 0);
    if (flat_first) {
        if (!flat_solve(flat, guess) || (may_be_law(flat, guess) && !flat_compare_k(flat))) {
            return false;
        }
        bool law = hints->family || is_law(flat);
        if (law && !hints->family && flat->values->n <= BLOCK && !confirm_step(flat, &law)) {
            return false;
        }
        if (law) {
            return settle_law(fit, flat, true, pool);
        }
    }
    // In a large graph, one search may spare all the learning. It counts only if it leaves no
    // doubt.
    if (!flat_first && has_laws && !hints->along && guess.k <= NARROW_K &&
        has_sure_edges(flat->values)) {
        if (!flat_solve(flat, guess)) {
            return false;
        }
        if (is_law(flat) && flat_is_settled(flat)) {
            return settle_law(fit, flat, true, pool);
        }
    }
    if (!learn(fit, flat, flat_first && flat->evidence > 0 ? &flat->order : NULL, pool)) {
        return false;
    }
    return !has_laws || hints->along || prefer_law(fit, flat, guess, flat_first, pool);
}

static void summarise(Fit *fit, const FitHints *hints)
{
    const Band *band = &fit->scoring.band;
    const Likelihood *laws = &fit->scoring.likelihood;
    const bool all_stated = hints->likelihood && hints->k && hints->shape;
    TEXT_FORMAT(fit->summary, "%s a %s with k = %zu; ", all_stated ? "assumed" : "fitted",
                shape_name(band->shape), band->k);
    TEXT_APPEND(fit->summary, "%s", fit->balanced ? "rows balanced for coverage; " : "");
    if (hints->llr) {
        TEXT_APPEND(fit->summary, "weights taken as log-likelihood ratios");
    } else if (laws->family == FAMILY_EMPIRICAL) {
        const size_t reach = fit->model && fit->scoring.weights != &fit->model->affinity->plain
                                 ? fit->reach
                                 : band->reach;
        TEXT_APPEND(fit->summary, "weights scored over %zu lag%s", reach, text_plural(reach));
    } else {
        const bool binary = laws->family == FAMILY_BERNOULLI;
        TEXT_APPEND(fit->summary, "%s, %s = %.3g, %s = %.3g", family_names[laws->family],
                    binary ? "p" : "mu", laws->planted, binary ? "q" : "nu", laws->other);
        if (laws->family == FAMILY_GAUSSIAN) {
            TEXT_APPEND(fit->summary, ", noise %.3g", laws->sigma);
        }
    }
    if (!hints->likelihood && laws->slope < 0) {
        warn(fit, "the band is lighter than the rest, so small weights are taken to mean close");
    }
}

// Too few vertices, or weights all equal: there is nothing to estimate.
static void fit_trivially(Fit *fit, const Values *values, const FitHints *hints)
{
    const double spread = sqrt(values->variance);
    fit->scoring.likelihood =
        hints->likelihood
            ? *hints->likelihood
            : likelihood_make(FAMILY_EMPIRICAL, values->mean + spread, values->mean, spread);
    if (values->n < 4) {
        fit->scoring.band.shape = SHAPE_LINE;
        fit->scoring.band.reach = values->n > 1;
        warn(fit, "%zu %s too few to show a band", values->n,
             values->n == 1 ? "vertex is" : "vertices are");
    } else {
        warn(fit, "all weights are equal, so every order is as good as this one");
    }
}

// Gaussian laws whose L is the weight itself, with about the spread that these have.
static Likelihood ratios_as_laws(const Values *values)
{
    const double variance = fmax(values->variance, 1e-6);
    Likelihood laws = likelihood_make(FAMILY_GAUSSIAN, variance / 2, -variance / 2, sqrt(variance));
    laws.slope = 1;
    laws.offset = 0;
    return laws;
}

bool fit_ring(const Weights *observed, const FitHints *hints, Pool *pool, Fit *fit,
              Progress *progress, Error *error)
{
    const size_t n = observed->n;
    if (hints->k > 1 && n < 2 * hints->k + 2) {
        return error_set(error, "k = %zu is too large for n = %zu: a band needs n >= 2k + 2",
                         hints->k, n);
    }
    *fit = (Fit){.scoring = {.weights = observed,
                             .band = band_flat(hints->k ? hints->k : 1,
                                               hints->shape ? *hints->shape : SHAPE_RING)}};
    Values values;
    values_measure(&values, observed);
    const Likelihood ratios = ratios_as_laws(&values);
    FitHints known = *hints;
    known.likelihood = hints->llr ? &ratios : hints->likelihood;
    known.family = hints->llr ? &ratios.family : hints->family;
    FlatFit flat = {.values = &values,
                    .hints = &known,
                    .progress = progress,
                    .error = error,
                    .scoring = fit->scoring};
    Pool scratch = {0};
    bool ok = check_family(&values, &known, error);
    if (ok && known.likelihood && known.k && known.shape && n >= 4) {
        fit->scoring.likelihood = *known.likelihood;
        fit->law = true;
    } else if (ok && (!answer_make(&flat.order, &scratch, ANSWER_ORDER, n) ||
                      !answer_make(&fit->order, pool, ANSWER_ORDER, n))) {
        ok = error_out_of_memory(error);
    } else if (ok && (n < 4 || values.variance == 0)) {
        fit_trivially(fit, &values, &known);
        const Tuning tuning = {.seed = hints->seed, .level = NAN};
        ok = grow_order(&fit->scoring, &tuning, &fit->order, progress, error);
    } else if (ok) {
        ok = estimate(fit, &flat, pool) && pool_ok(pool, error);
        answer_link_all(&fit->order, fit->scoring.band.shape);
    }
    pool_free(&scratch);
    fit->reach = fit->model ? fit->reach : fit->scoring.band.reach;
    summarise(fit, &known);
    return ok;
}

double fit_pair_llr(const Fit *fit, Vertex u, Vertex v, size_t lag)
{
    const Arrangement *model = fit->model;
    if (!model) {
        return band_lag_weight(&fit->scoring.band, lag) * score_pair(&fit->scoring, u, v);
    }
    const float weight = weights_at(&model->affinity->weights, u, v);
    return lag > model->reach || isnan(weight)
               ? 0
               : (double)weight * model->score.gain[lag] -
                     (double)model->bias[u] * model->bias[v] * model->score.cost[lag];
}
