#include "study/run/early_check.h"

#include "study/options/models.h"
#include "study/run/algorithms.h"

bool algorithm_check_early(const Settings *settings, Error *error)
{
    if (!*settings->algo) {
        return true;
    }
    Problem problem = {.kind = settings_problem(settings)};
    const Algorithm *algorithm = algorithm_choose(settings, &problem, error);
    RingModel model;
    if (!algorithm || problem.kind != PROBLEM_RING || *settings->file ||
        settings->model == MODEL_NONE || !settings_ring_model(settings, 0, &model, NULL)) {
        return algorithm != NULL;
    }
    // An algorithm's `accepts` looks at the size and the form of the weights, never at one of them.
    float unread = 0;
    const Weights weights = {.n = model.n, .dense = ring_is_sparse(&model) ? NULL : &unread};
    problem.n = model.n;
    problem.scoring = (Scoring){&weights, model.likelihood, band_flat(model.k, model.shape)};
    return algorithm_applies(algorithm, &problem, error);
}
