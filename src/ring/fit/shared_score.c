#include "ring/fit/shared_score.h"

#include "graph/weight_summary.h"
#include "ring/fit/step_profile.h"

// The weights over their rows' biases. A nearly empty row is not raised in full, or its one count
// would outweigh the band.
static const Weights *balance(const Arrangement *model, Pool *pool, Error *error)
{
    Weights *copy = POOL_ARRAY(pool, 1, Weights);
    if (!pool_ok(pool, error) || !weights_clone(copy, pool, &model->affinity->weights, error)) {
        return NULL;
    }
    const float offset = model->affinity->counts ? 0 : SCORE_OFFSET;
    for (Vertex u = 0; u < copy->n; u++) {
        const Row row = weights_row(copy, u);
        float *values = weights_row_values(copy, u);
        for (size_t i = 0; i < row.count; i++) {
            const float biases = model->bias[u] * model->bias[row_column(row, i)];
            values[i] = row_column(row, i) == u
                            ? 0
                            : values[i] / (biases > LEAST_BIASES ? biases : LEAST_BIASES) - offset;
        }
    }
    return copy;
}

static Band band_of(const Arrangement *model)
{
    const size_t most = (model->n - 1) / 2 < SHARED_REACH ? (model->n - 1) / 2 : SHARED_REACH;
    const float *gain = model->score.gain;
    const float past = gain[most + 1];
    Band band = band_flat(1, model->shape);
    for (size_t lag = 1; lag <= most && gain[lag] > past; lag++) {
        band.lag[lag] = (gain[lag] - past) / (gain[1] - past);
        band.reach = lag;
    }
    return band;
}

// Far lags are pooled in bins, which blurs a step by that share of its k.
bool model_is_step(const Arrangement *model)
{
    const NearestStep step = arrangement_step(model);
    return step.misfit < FLAT_MISFIT + (double)step.k / (4 * BINS_PER_OCTAVE);
}

bool shared_score_make(Scoring *scoring, const Learner *learner, Pool *pool)
{
    const Arrangement *model = &learner->best.arrangement;
    *scoring = learner->walk;
    const bool counts = !scoring->weights && model->affinity->counts;
    if (!scoring->weights) {
        *scoring =
            (Scoring){.weights = balance(model, pool, learner->error), .band = band_of(model)};
    }
    if (!scoring->weights) {
        return false;
    }
    const WeightSummary summary = weights_summarise(scoring->weights);
    const double mean = summary.sum / summary.observed;
    const StepBackground all = {summary.observed / 2, mean,
                                fmax(0, summary.squares / summary.observed - mean * mean), counts};
    StepProfile profile;
    step_profile_measure(&profile, scoring->weights, model->order, model->shape,
                         2 * model->reach + 8);
    const size_t step = step_best_k(&profile, all, 1);
    const bool flat = model_is_step(model) && 2 * step + 2 <= model->n &&
                      step_misfit(&profile, all, step) < FLAT_MISFIT;
    scoring->band.shape = model->shape;
    scoring->band.k = learner->hints->k             ? learner->hints->k
                      : flat                        ? step
                      : model->n >= 2 * USUAL_K + 2 ? USUAL_K
                                                    : 1;
    const double spread = sqrt(all.variance);
    const double gap = fmax(step_profile_mean(&profile, scoring->band.reach) - mean, 0.1 * spread);
    const double loosest = gap / sqrt(log((double)model->n));
    scoring->likelihood = likelihood_make(FAMILY_EMPIRICAL, mean + gap, mean,
                                          fmin(fmax(spread, loosest / 2), loosest));
    return true;
}
